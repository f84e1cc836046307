// Undoes a checkout that git did not finish.
import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import { ABSENT, onIndex, setEntries, SUBMODULE, type Entry, type EntryChange } from './entries.js';
import { namesIn, occupant, statOf, withScratch } from './files.js';
import type { Git } from './git.js';
import { diskPath, terminated } from './names.js';

/** Makes the user's index and files what they were before these changes. */
export async function putBack(git: Git, entries: readonly EntryChange[]): Promise<void> {
  // First, as the disk may be full.
  for (const { path: file, before } of entries) if (before.mode === ABSENT) remove(git.cwd, file);
  const before = entries.map((entry) => entry.before);
  const stale = await differing(git, before.filter(isFile));
  await setEntries(git, before);
  await git.run(['checkout-index', '--force', '-u', '-z', '--stdin'], {
    input: terminated([...stale]),
    runsToEnd: true,
  });
}

/** The files that are new, gone or just begun. Any other may be the user's work since. */
export async function writtenByGit(
  git: Git,
  entries: readonly EntryChange[],
): Promise<EntryChange[]> {
  const others = await differing(git, entries.map(({ after }) => after).filter(isFile));
  return entries.filter(
    ({ path: file, after }) => !statOf(git.cwd, file)?.size || (isFile(after) && !others.has(file)),
  );
}

/** The entries whose files are not as they say. */
function differing(git: Git, entries: readonly Entry[]): Promise<Set<string>> {
  return withScratch(async (dir) => {
    const index = onIndex(git, path.join(dir, 'index'));
    await setEntries(index, entries);
    await index.capture(['update-index', '-q', '--refresh'], { accept: [1] });
    return new Set(await index.list(['diff-files', '--name-only', '-z']));
  });
}

function isFile({ mode }: Entry): boolean {
  return mode !== ABSENT && mode !== SUBMODULE;
}

/** Removes a file, and the folders that held only it. */
function remove(top: string, file: string): void {
  if (occupant(top, file) !== file || statOf(top, file)?.isDirectory()) return;
  storing(file, () => {
    fs.unlinkSync(diskPath(top, file));
    let dir = path.posix.dirname(file);
    for (; dir !== '.' && namesIn(top, dir).length === 0; dir = path.posix.dirname(dir))
      fs.rmdirSync(diskPath(top, dir));
  });
}
