// Git converts a file on its way in and out: by a filter, or for line endings, `$Id$` or encoding.
import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import type { Git } from './git.js';
import { terminated } from './names.js';

const ATTRIBUTES = ['filter', 'text', 'eol', 'crlf', 'ident', 'working-tree-encoding'];

/** These give every byte back, and exist to keep the real content out of the repository. */
const LOSSLESS_FILTERS = /^(lfs|annex|git-crypt.*|crypt)$/;

/** The files in an index whose bytes git may drop. */
export async function convertedFiles(index: Git, autocrlf: boolean): Promise<string[]> {
  const plain = `:(exclude,attr:${ATTRIBUTES.map((name) => `!${name}`).join(' ')})`;
  const files = await index.list(['ls-files', '-z', '--', '.', ...(autocrlf ? [] : [plain])]);
  const lossless = await losslessFiles(index, files);
  return files.filter((file) => !lossless.has(file));
}

export async function losslessFiles(git: Git, files: readonly string[]): Promise<Set<string>> {
  if (files.length === 0) return new Set();
  const args = ['check-attr', '-z', '--stdin', 'filter'];
  // Each file takes three fields: its path, the attribute and its value.
  const fields = await git.list(args, { input: terminated(files) });
  return new Set(files.filter((_, at) => LOSSLESS_FILTERS.test(fields[3 * at + 2] ?? '')));
}

export async function usesAutocrlf(git: Git): Promise<boolean> {
  const value = await git.ask(['config', '--type=bool-or-str', 'core.autocrlf']);
  return value !== undefined && value !== 'false';
}

/**
 * Git on the same files and objects that converts nothing. Only `info/attributes` outranks the
 * project's attributes, so it takes a repository of its own, which is made in `dir`.
 */
export async function verbatimGit(git: Git, dir: string): Promise<Git> {
  const found = await git.run(['rev-parse', '--show-object-format', '--git-path', 'objects']);
  const [format = '', objects = ''] = found.split('\n');
  await git
    .in(path.dirname(dir))
    .run(['init', '--bare', '--template=', `--object-format=${format}`, dir]);
  const rules = `* ${ATTRIBUTES.map((name) => (name === 'text' ? '-text' : `!${name}`)).join(' ')}\n`;
  storing(dir, () => {
    fs.mkdirSync(path.join(dir, 'info'), { recursive: true });
    fs.writeFileSync(path.join(dir, 'info', 'attributes'), rules);
  });
  const env = { GIT_OBJECT_DIRECTORY: path.resolve(git.cwd, objects) };
  return git.in(git.cwd, dir).with(env, ['core.bare=false', 'core.sparseCheckout=false']);
}
