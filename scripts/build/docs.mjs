// What the scripts that write the manual's tables share.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { fromRoot, ROOT } from './files.mjs';

const PAGE = 'docs/reference.md';

/** The exports of `contents`, a TypeScript module that stands in `dir`. */
export async function loadSource(dir, contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fromRoot(dir) },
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

export const code = (text) => `\`${text}\``;
export const codes = (texts) => texts.map(code).join(', ');

/** Unpadded, so that a new row changes one line. */
export function table(header, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

/** Fills the part of the reference that names the running script. With --check, it only compares. */
export function writeReference(blocks) {
  const script = `scripts/${path.basename(process.argv[1])}`;
  const part = new RegExp(
    `(?<=Written by ${script}.*\\n<!-- prettier-ignore-start -->)[^]*?(?=<!-- prettier-ignore-end)`,
  );
  const page = fs.readFileSync(fromRoot(PAGE), 'utf8');
  if (!part.test(page)) throw new Error(`${PAGE} has no part that is written by ${script}.`);
  const fresh = page.replace(part, () => `\n\n${blocks.join('\n\n')}\n\n`);
  if (!process.argv.includes('--check')) {
    fs.writeFileSync(fromRoot(PAGE), fresh);
  } else if (fresh !== page) {
    console.error(`${PAGE} is stale. Run: node ${script}`);
    process.exitCode = 1;
  }
}
