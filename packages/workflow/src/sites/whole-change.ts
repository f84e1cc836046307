import type { Repository } from '../git/repository.js';
import { areStored, mergeChange } from '../git/trees.js';
import type { WorkingTree } from '../git/working-tree.js';
import type { RunBase } from '../run/run.js';
import type { Workshop } from './workshop.js';

/** Notes the tree before the run. What the user changed while it was stopped is not the run's doing. */
export async function noteStart(
  { ledger }: RunBase,
  main: WorkingTree,
  repository: Repository,
): Promise<void> {
  const now = await main.snapshot();
  const { base = now, last = now } = ledger.manifest.progress.trees ?? {};
  const rebase = async (): Promise<string> => {
    if (!(await areStored(main.git, [base, last]))) return now;
    if (last === now || !(await repository.canMerge())) return base;
    const merged = await mergeChange(main.git, { from: last, to: now }, base);
    return 'tree' in merged ? merged.tree : base;
  };
  const trees = { base: base === last ? now : await rebase() };
  ledger.update({ progress: { ...ledger.manifest.progress, trees } });
  ledger.save();
}

/** Saves everything that the run has changed, for `runs diff`. */
export async function noteEnd(
  { ledger, folder }: RunBase,
  main: WorkingTree,
  workshop: Workshop,
): Promise<void> {
  const base = ledger.manifest.progress.trees?.base;
  if (base === undefined) return;
  const last = await main.snapshot();
  const diff = await workshop.saveDiff(
    { from: base, to: last },
    () => folder.name(['run'], '.patch'),
    '',
  );
  ledger.update({ diff, progress: { ...ledger.manifest.progress, trees: { base, last } } });
  ledger.save();
}
