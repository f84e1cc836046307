import { areStored, mergeSnapshots, type WorkingTree } from '@cli-router/git';
import type { Uses } from '../context/context.js';
import type { LaterFact } from '../state/fold.js';
import type { Trees } from './trees.js';

/** Notes the tree before the run. What the user changed while it was stopped is not the run's doing. */
export async function noteStart(
  { journal }: Uses<'journal'>,
  main: WorkingTree,
  trees: Trees,
): Promise<void> {
  const now = await main.snapshot();
  const { base = now, last = now } = journal.state.trees ?? {};
  const rebase = async (): Promise<string> => {
    if (!(await areStored(main.git, [base, last]))) return now;
    if (last === now || !(await trees.repository.canMerge())) return base;
    const merged = await mergeSnapshots(main.git, { from: last, to: now }, base);
    return 'tree' in merged ? merged.tree : base;
  };
  const start = base === last ? now : await rebase();
  await trees.holder.hold(start);
  journal.record({ type: 'base_noted', base: start });
}

/** Saves everything that the run has changed, for `runs diff`. Returns the fact to record. */
export async function saveWholeChange(
  { journal, folder }: Uses<'journal' | 'folder'>,
  main: WorkingTree,
  trees: Trees,
): Promise<LaterFact | undefined> {
  const base = journal.state.trees?.base;
  if (base === undefined) return undefined;
  const last = await main.snapshot();
  const diff = await trees.saveDiff(
    main,
    { from: base, to: last },
    () => folder.name(['run'], '.patch'),
    '',
  );
  return { type: 'change_saved', base, last, diff };
}
