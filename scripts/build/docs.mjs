// What the scripts that write the manual's tables share.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { fromRoot, ROOT } from './files.mjs';

const GENERATED = /(?<=<!-- prettier-ignore-start -->)[^]*?(?=<!-- prettier-ignore-end -->)/g;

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

/** Fills the page's generated parts, in order. With --check, it only says whether they are stale. */
export function writeTables(name, parts) {
  const page = fs.readFileSync(fromRoot(name), 'utf8');
  const rest = [...parts];
  const fresh = page.replace(GENERATED, () => `\n\n${rest.shift()}\n\n`);
  if (!process.argv.includes('--check')) {
    fs.writeFileSync(fromRoot(name), fresh);
  } else if (fresh !== page) {
    console.error(`${name} is stale. Run: node scripts/${path.basename(process.argv[1])}`);
    process.exitCode = 1;
  }
}
