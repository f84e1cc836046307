import {
  areStored,
  mergeSnapshots,
  without,
  type Change,
  type WorkingTree,
} from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import type { LaterFact } from '../state/fold.js';
import type { Trees } from './trees.js';

/** Notes the tree before the run. What the user changed while it was stopped is not the run's doing. */
export async function noteStart(
  { journal, host }: Uses<'journal' | 'host'>,
  main: WorkingTree,
  trees: Trees,
): Promise<void> {
  const now = await main.snapshot();
  const { base = now, last = now } = journal.state.trees ?? {};
  const isAfresh = base === last || !(await areStored(main.git, [base, last]));
  const start =
    host.workspace?.base ??
    (isAfresh ? now : await withUsersChange(trees, base, { from: last, to: now }));
  await trees.holder.holdPrivately(start);
  journal.record({ type: 'base_noted', base: start });
}

/** A file in which the user edited the run's own lines, as in a plan, stays as the run found it. */
export async function withUsersChange(
  { repository }: Trees,
  base: string,
  change: Change,
): Promise<string> {
  const { git } = repository;
  if (change.from === change.to || !(await repository.canMerge())) return base;
  const whole = await mergeSnapshots(git, change, base);
  if ('tree' in whole) return whole.tree;
  const rest = await mergeSnapshots(git, await without(git, change, whole.clashes), base);
  return 'tree' in rest ? rest.tree : base;
}

/** Saves everything that the run has changed, for `runs diff`. Returns the fact to record. */
export async function saveWholeChange(
  { journal, folder }: Uses<'journal' | 'folder'>,
  main: WorkingTree,
  trees: Trees,
): Promise<Extract<LaterFact, { type: 'change_saved' }> | undefined> {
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
