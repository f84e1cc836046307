// All the worktrees of a repository share one stash.
import type { Git } from './git.js';

export interface StashEntry {
  readonly commit: string;
  readonly message: string;
}

/** Newest first. */
export async function stashEntries(git: Git): Promise<StashEntry[]> {
  const args = ['log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', 'refs/stash'];
  const lines = (await git.ask([...args, '--']))?.split('\n').filter(Boolean) ?? [];
  return lines.map((line) => ({
    commit: line.slice(0, line.indexOf(' ')),
    message: line.slice(line.indexOf(' ') + 1),
  }));
}

/** Puts entries, given newest first, back on top of the stash. */
export async function restoreStash(git: Git, entries: readonly StashEntry[]): Promise<void> {
  for (const { commit, message } of entries.toReversed())
    await git.run([
      'update-ref',
      '--create-reflog',
      '-m',
      message || 'Restored',
      'refs/stash',
      commit,
    ]);
}
