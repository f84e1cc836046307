import type { Git } from './git.js';

const MOVE = /^HEAD@\{(\d+)\} ((?:checkout|reset): moving .*|rebase.*)$/gm;

export interface HeadMove {
  /** In epoch milliseconds, cut to the second. */
  readonly time: number;
  /** Both `git stash` and a bare `git reset` leave this trace. */
  readonly mayBeStash: boolean;
}

/** The branch switches, resets and rebases in a checkout since a time, from its reflog. */
export async function headMoves(git: Git, since: number): Promise<HeadMove[]> {
  const flags = ['--walk-reflogs', '--no-show-signature', '--date=unix', '--format=%gd %gs'];
  const log = await git.ask(['log', ...flags, '--max-count=1000', 'HEAD', '--']);
  return [...(log ?? '').matchAll(MOVE)]
    .map(([, seconds, what]) => ({
      time: Number(seconds) * 1000,
      mayBeStash: what === 'reset: moving to HEAD',
    }))
    .filter(({ time }) => time > since - 1000);
}
