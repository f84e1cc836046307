import path from 'node:path';
import { headOf } from './commits.js';
import { statOf } from './files.js';
import type { Git } from './git.js';

const MOVE = /^HEAD@\{(\d+)\} (\w+) ((?:checkout|reset): moving .*|rebase.*)$/gm;

export interface HeadMove {
  /** In epoch milliseconds, and up to a second early. */
  readonly time: number;
  /** Where HEAD went. */
  readonly commit: string;
  /** Both `git stash` and a bare `git reset` leave this trace. */
  readonly mayBeStash: boolean;
}

/** The branch switches, resets and rebases in a checkout since a time, newest first. */
export async function headMoves(git: Git, since: number): Promise<HeadMove[]> {
  const flags = ['--walk-reflogs', '--no-show-signature', '--date=unix', '--format=%gd %H %gs'];
  const [log = '', reset, written] = await Promise.all([
    git.ask(['log', ...flags, '--max-count=1000', 'HEAD', '--']),
    lastResetAt(git),
    writtenAt(git, 'logs/HEAD'),
  ]);
  const moves = [...log.matchAll(MOVE)]
    .map(([, seconds, commit = '', what], at) => {
      const [logged, mayBeStash] = [Number(seconds) * 1000, what === 'reset: moving to HEAD'];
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

/** When a checkout last saw a reset, a stash or a merge, each of which writes `ORIG_HEAD`; 0 for never. */
export function lastResetAt(git: Git): Promise<number> {
  return writtenAt(git, 'ORIG_HEAD');
}

async function writtenAt(git: Git, name: string): Promise<number> {
  const file = await git.run(['rev-parse', '--git-path', name]);
  return statOf(path.resolve(git.cwd, file))?.mtimeMs ?? 0;
}
