import { RouterError } from '@cli-router/core/internal';
import { ABSENT, SUBMODULE, type EntryChange } from './entries.js';
import { filesUnder, occupant } from './files.js';
import type { Git } from './git.js';
import type { Change } from './snapshot.js';

/** The edited, staged, untracked and ignored files that checking out a change would overwrite. */
export async function obstacles(
  git: Git,
  change: Change,
  entries: readonly EntryChange[],
): Promise<string[]> {
  const touched = new Set(entries.map(({ path }) => path));
  const status = ['status', '--porcelain', '-z', '--no-renames', '-uno', '--ignore-submodules'];
  const edited = (await git.list(status)).map((line) => line.slice('XY '.length));
  const removed = new Set(
    entries.flatMap(({ path, after }) => (after.mode === ABSENT ? path : [])),
  );
  const untracked = entries
    .filter(({ before, after }) => before.mode === ABSENT && after.mode !== SUBMODULE)
    .flatMap(({ path }) => occupant(git.cwd, path) ?? [])
    .flatMap((taken) => filesUnder(git.cwd, taken))
    .filter((file) => !removed.has(file));
  const found = new Set([...edited.filter((file) => touched.has(file)), ...untracked]);
  return found.size > 0 ? [...found].sort() : refusedByGit(git, change);
}

/** Git has the last word: it also sees an edit that `assume-unchanged` hides from its status. */
async function refusedByGit(git: Git, { from, to }: Change): Promise<string[]> {
  await git.capture(['update-index', '--refresh'], { accept: [1], runsToEnd: true });
  const args = ['read-tree', '--dry-run', '-m', '-u', '--no-recurse-submodules', from, to];
  const { exitCode, stderr } = await git.capture(args, { accept: [128], runsToEnd: true });
  if (exitCode === 0) return [];
  const [, file] = /^error: [^']*'(.+)' /m.exec(stderr.toString()) ?? [];
  if (file === undefined) throw new RouterError('git', `git refuses: ${stderr.toString().trim()}`);
  return [file];
}
