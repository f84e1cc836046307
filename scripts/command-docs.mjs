// Writes the tables of docs/commands.md from the CLI's declarations. With --check, it only says
// whether they are stale.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { fromRoot, ROOT } from './build/files.mjs';

const PAGE = 'docs/commands.md';

const { JOBS, GLOBAL_OPTIONS, synopsis } = await loadSource(`
  export { synopsis } from './args/command.js';
  export { GLOBAL_OPTIONS } from './args/option.js';
  export { JOBS } from './declarations/index.js';
`);

async function loadSource(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fromRoot('packages/cli/src') },
    absWorkingDir: ROOT,
    tsconfig: 'tsconfig.json',
    bundle: true,
    platform: 'node',
    external: ['../commands/*'],
    define: { 'import.meta.url': JSON.stringify(import.meta.url) },
    write: false,
  });
  const module = {};
  compileFunction(outputFiles[0].text, ['module', 'require'])(
    module,
    createRequire(import.meta.url),
  );
  return module.exports;
}

const code = (text) => `\`${text}\``;
const codes = (texts) => texts.map(code).join(', ');

/** Unpadded, so that a new row changes one line. */
function table(header, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

/** Each command under its full name, with the other ways to type it. */
function commandsOf({ commands }) {
  return commands.flatMap(
    (entry) =>
      entry.subcommands?.map((command) => ({
        ...command,
        name: `${entry.name} ${command.name}`,
        aliases: command.name === entry.byDefault ? [entry.name, ...(entry.aliases ?? [])] : [],
      })) ?? entry,
  );
}

function optionCells(name, { value, short, repeats, describe, manual = describe }) {
  const forms = [value ? `--${name} ${value}` : `--${name}`, ...(short ? [`-${short}`] : [])];
  return [codes(forms), repeats ? `${manual.replace(/\.$/, '')}. May repeat.` : manual];
}

/** An option that several commands share has one row. */
function optionRows(commands) {
  const rows = new Map();
  for (const command of commands) {
    for (const [name, spec] of Object.entries(command.options ?? {})) {
      const cells = optionCells(name, spec);
      const row = rows.get(cells.join()) ?? { cells, takers: [] };
      row.takers.push(command.name);
      rows.set(cells.join(), row);
    }
  }
  return [...rows.values()].map(({ cells, takers }) => [...cells, codes(takers)]);
}

function jobSection(job) {
  const commands = commandsOf(job);
  const options = optionRows(commands);
  const commandRows = commands.map((command) => [
    codes([synopsis(command), ...(command.aliases ?? [])]),
    command.manual ?? command.summary,
  ]);
  return [
    `## ${job.title}`,
    table(['Command', 'What it does'], commandRows),
    ...(options.length > 0 ? [table(['Option', 'Meaning', 'Of'], options)] : []),
  ];
}

const globalRows = Object.entries(GLOBAL_OPTIONS).map(([name, spec]) => optionCells(name, spec));
const tables = [
  ...JOBS.filter(({ commands }) => commands.length > 0).flatMap(jobSection),
  '## Options for every command',
  table(['Option', 'Meaning'], globalRows),
].join('\n\n');

const page = fs.readFileSync(fromRoot(PAGE), 'utf8');
const fresh = page.replace(
  /(?<=<!-- prettier-ignore-start -->)[^]*(?=<!-- prettier-ignore-end -->)/,
  () => `\n\n${tables}\n\n`,
);
if (!process.argv.includes('--check')) {
  fs.writeFileSync(fromRoot(PAGE), fresh);
} else if (fresh !== page) {
  console.error(`${PAGE} is stale. Run: node scripts/command-docs.mjs`);
  process.exitCode = 1;
}
