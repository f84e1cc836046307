import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import type { Redactor } from '@cli-router/engine/internal';
import { changedSubmodules, without } from './changes.js';
import { changedEntries, diffArgs, type EntryChange } from './entries.js';
import { BIG_FILE_BYTES, type Git } from './git.js';
import { areStored } from './holder.js';
import type { Change } from './snapshot.js';
import { submoduleAt } from './submodules.js';

const FLAGS = ['--patch', '--binary', '--find-renames'];

/** Git cuts the line that heads a hunk at 80 bytes, and half a secret would not be redacted. */
const WHOLE_HEADINGS = 'diff.default.xfuncname=^[A-Za-z_$].{0,78}$';

/**
 * Appends a change to a file, as a patch that `git apply` takes. Big files are only named. The
 * edits inside a submodule follow, if it is checked out where `git` stands.
 */
export async function writePatch(
  git: Git,
  change: Change,
  { file, redactor }: { readonly file: string; readonly redactor?: Redactor | undefined },
): Promise<void> {
  const write = async (repository: Git, whole: Change, prefix: string): Promise<void> => {
    const big = await bigFiles(repository, await changedEntries(repository, whole));
    const notes = big.map((name) => `Too big for a patch: ${JSON.stringify(prefix + name)}\n`);
    const text = notes.join('');
    storing(file, () => fs.appendFileSync(file, redactor?.redact(text) ?? text, { mode: 0o600 }));
    const flags = [...FLAGS, `--src-prefix=a/${prefix}`, `--dst-prefix=b/${prefix}`];
    const rest = await without(repository, whole, big);
    await repository.with({}, [WHOLE_HEADINGS]).save(diffArgs(rest, ...flags), file, redactor);
    for (const { path: name, before, after } of await changedSubmodules(repository, whole)) {
      const inner = submoduleAt(repository, name);
      if (inner && (await areStored(inner, [before.id, after.id])))
        await write(inner, { from: before.id, to: after.id }, path.posix.join(prefix, name, '/'));
    }
  };
  await write(git, change, '');
}

async function bigFiles(git: Git, entries: readonly EntryChange[]): Promise<string[]> {
  if (entries.length === 0) return [];
  const input = entries.map(({ before, after }) => `${before.id}\n${after.id}\n`).join('');
  const sizes = (await git.run(['cat-file', '--batch-check=%(objectsize)'], { input })).split('\n');
  const isBig = (line: number): boolean => Number(sizes[line]) > BIG_FILE_BYTES;
  return entries.filter((_, at) => isBig(2 * at) || isBig(2 * at + 1)).map((entry) => entry.path);
}
