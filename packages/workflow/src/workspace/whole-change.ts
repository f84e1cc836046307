import type { Repository } from '../git/repository.js';
import { areStored, mergeChange } from '../git/trees.js';
import type { WorkingTree } from '../git/working-tree.js';
import type { Uses } from '../context/context.js';
import type { Worktrees } from './worktrees.js';

/** Notes the tree before the run. What the user changed while it was stopped is not the run's doing. */
export async function noteStart(
  { journal }: Uses<'journal'>,
  main: WorkingTree,
  repository: Repository,
): Promise<void> {
  const now = await main.snapshot();
  const { base = now, last = now } = journal.state.trees ?? {};
  const rebase = async (): Promise<string> => {
    if (!(await areStored(main.git, [base, last]))) return now;
    if (last === now || !(await repository.canMerge())) return base;
    const merged = await mergeChange(main.git, { from: last, to: now }, base);
    return 'tree' in merged ? merged.tree : base;
  };
  journal.record({ type: 'base_noted', base: base === last ? now : await rebase() });
}

/** Saves everything that the run has changed, for `runs diff`. */
export async function noteEnd(
  { journal, folder }: Uses<'journal' | 'folder'>,
  main: WorkingTree,
  worktrees: Worktrees,
): Promise<void> {
  const base = journal.state.trees?.base;
  if (base === undefined) return;
  const last = await main.snapshot();
  const diff = await worktrees.saveDiff(
    { from: base, to: last },
    () => folder.name(['run'], '.patch'),
    '',
  );
  journal.record({ type: 'change_saved', base, last, diff });
}
