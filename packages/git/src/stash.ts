// All the worktrees of a repository share one stash.
import { statOf } from './files.js';
import type { Git } from './git.js';

export interface StashEntry {
  readonly commit: string;
  readonly message: string;
  /** When it was made, in epoch milliseconds. */
  readonly time: number;
}

/** Newest first. */
export async function stashEntries(git: Git): Promise<StashEntry[]> {
  const args = [
    'log',
    '--walk-reflogs',
    '--no-show-signature',
    '--format=%H %ct %gs',
    'refs/stash',
  ];
  const lines = (await git.ask([...args, '--']))?.split('\n').filter(Boolean) ?? [];
  return lines.map((line) => {
    const [commit = '', seconds, ...words] = line.split(' ');
    return { commit, message: words.join(' '), time: Number(seconds) * 1000 };
  });
}

/** When the stash last changed, or a little later, even if it is now as it was; 0 for never. */
export function stashTouchedAt(commonDir: string): number {
  // An empty stash has no log, but making and deleting one dates its folder.
  return (statOf(commonDir, 'logs/refs/stash') ?? statOf(commonDir, 'logs/refs'))?.mtimeMs ?? 0;
}
