// Reads from git's logs when a checkout was switched, reset or stashed.
import path from 'node:path';
import { headOf } from './commits.js';
import { statOf } from './files.js';
import type { Git } from './git.js';
import type { Repository } from './repository.js';

const MOVE = /^HEAD@\{(\d+)\} (\w+) ((?:checkout|reset): moving .*|rebase.*)$/gm;
const WALK_REFLOG = ['log', '--walk-reflogs', '--no-show-signature'];

interface HeadMove {
  /** In epoch milliseconds, and up to a second early. */
  readonly time: number;
  /** Where HEAD went. */
  readonly commit: string;
  /** Both `git stash` and a bare `git reset` leave this trace. */
  readonly mayBeStash: boolean;
}

/** The branch switches, resets and rebases in a checkout since a time, newest first. */
export async function headMoves(git: Git, since: number): Promise<HeadMove[]> {
  const flags = ['--date=unix', '--format=%gd %H %gs', '--max-count=1000'];
  const [log = '', reset, written] = await Promise.all([
    git.ask([...WALK_REFLOG, ...flags, 'HEAD', '--']),
    // A reset, a stash and a merge each write it.
    writtenAt(git, 'ORIG_HEAD'),
    writtenAt(git, 'logs/HEAD'),
  ]);
  const moves = [...log.matchAll(MOVE)]
    .map(([, seconds, commit = '', what], at) => {
      const logged = Number(seconds) * 1000;
      const mayBeStash = what === 'reset: moving to HEAD';
      // Only the exact time tells a reset from a stash that was popped in the same second.
      const isExact = at === 0 && mayBeStash && written > logged && written < logged + 1000;
      return { time: isExact ? written : logged, commit, mayBeStash };
    })
    .filter(({ time }) => time > since - 1000);
  // The reflog has nothing of a reset that leaves a detached HEAD where it is.
  const isUnlogged = reset >= since && !moves.some(({ time }) => time > reset - 2000);
  const commit = isUnlogged ? await headOf(git) : undefined;
  return commit === undefined ? moves : [{ time: reset, commit, mayBeStash: true }, ...moves];
}

/** Leaves out each stash that has been popped since, as the files are then as they were. */
export async function lastingMoves(
  { git, commonDir }: Repository,
  moves: readonly HeadMove[],
): Promise<HeadMove[]> {
  if (!moves.some(({ mayBeStash }) => mayBeStash)) return [...moves];
  const [stashed = '', touchedAt] = await Promise.all([
    git.ask([...WALK_REFLOG, '--format=%ct', 'refs/stash', '--']),
    stashTouchedAt(git, commonDir),
  ]);
  const isStillStashed = (time: number): boolean =>
    stashed.split('\n').some((seconds) => Math.abs(Number(seconds) * 1000 - time) <= 2000);
  return moves.filter(
    ({ time, mayBeStash }) => !mayBeStash || touchedAt <= time || isStillStashed(time),
  );
}

/** When the stash last changed, or later, even if it is now as it was; 0 for never. */
async function stashTouchedAt(git: Git, commonDir: string): Promise<number> {
  // Reftable has no file to give the time. But a pop writes `AUTO_MERGE`, and a reset deletes it.
  if (statOf(commonDir, 'reftable'))
    return (await git.ask(['rev-parse', '--verify', 'AUTO_MERGE'])) === undefined ? 0 : Infinity;
  // An empty stash has no log, but making and deleting one dates its folder.
  return (statOf(commonDir, 'logs/refs/stash') ?? statOf(commonDir, 'logs/refs'))?.mtimeMs ?? 0;
}

/** 0 if there is no such file, as with reftable. */
async function writtenAt(git: Git, name: string): Promise<number> {
  const file = await git.run(['rev-parse', '--git-path', name]);
  return statOf(path.resolve(git.cwd, file))?.mtimeMs ?? 0;
}
