import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { Readable } from 'node:stream';
import {
  configSchema,
  fromYaml,
  loadPlan,
  parseConfig,
  planSchema,
} from '@cli-router/core/internal';
import { expect, test } from '@jest/globals';

const url = (file) => new URL(`../${file}`, import.meta.url);
const read = (file) => fs.readFileSync(url(file), 'utf8');
const filesIn = (dir, ending) =>
  fs
    .readdirSync(url(dir))
    .filter((name) => name.endsWith(ending))
    .map((name) => `${dir}/${name}`);

const MANUAL = ['README.md', ...filesIn('docs', '.md')];
const PAGES = [
  ...MANUAL,
  'CHANGELOG.md',
  ...fs.readdirSync(url('packages')).map((name) => `packages/${name}/README.md`),
];
const EXAMPLES = [
  ...PAGES.flatMap((page) =>
    [...read(page).matchAll(/^```yaml\n([^]*?)^```/gm)].map(([, text], n) => [
      `${page} #${n + 1}`,
      text,
    ]),
  ),
  ...filesIn('examples', '.yaml').map((file) => [file, read(file)]),
];

test.each(EXAMPLES)('the example %s loads with no warning', async (name, text) => {
  const from = Readable.from([Buffer.from(text)]);
  const loaded = fromYaml(text).stages
    ? await loadPlan({ from, config: parseConfig('', name), cwd: '/', env: {} })
    : parseConfig(text, name);
  expect(loaded.warnings).toEqual([]);
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = new URL(file, url(page));
    if (!fs.existsSync(target)) return true;
    const headings = anchor ? fs.readFileSync(target, 'utf8').match(/(?<=^#+ ).*/gm) : [];
    return (
      anchor &&
      !headings.some(
        (title) =>
          title
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-') === anchor,
      )
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README leads to every page', () => {
  const readme = read('README.md');
  expect(filesIn('docs', '.md').filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});

test.each(['README.md', 'packages/cli/README.md'])('%s gives the exact Node range', (page) => {
  expect(read(page)).toContain(JSON.parse(read('package.json')).engines.node);
});

test.each(['command', 'config'])('the %s tables are up to date', (name) => {
  const { status, stderr } = spawnSync(process.execPath, [`scripts/${name}-docs.mjs`, '--check'], {
    cwd: url(''),
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test('every key is in the manual', () => {
  const keysOf = (schema) =>
    Object.entries(schema ?? {}).flatMap(([name, value]) =>
      typeof value === 'object'
        ? [...(name === 'properties' ? Object.keys(value) : []), ...keysOf(value)]
        : [],
    );
  const words = [...keysOf(configSchema), ...keysOf(planSchema)];
  const manual = MANUAL.map(read).join('\n');
  expect(
    [...new Set(words)].filter((word) => !new RegExp(`[\`. ]${word}[\`:. ]`).test(manual)),
  ).toEqual([]);
});
