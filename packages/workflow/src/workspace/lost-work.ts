import type { Uses } from '../context/context.js';
import { failure } from '../state/failure.js';
import { attemptsOf, idOf, passedAttempt, progressOf, type Keyed } from '../state/run-state.js';

/** Sees to it that a stage whose work is gone runs again, and does not pass on its answer alone. */
export function redoStage({ journal }: Uses<'journal'>, { key }: Keyed, why: string): void {
  const last = attemptsOf(journal.state, { key }).at(-1);
  if (last?.unsettled)
    journal.record({
      type: 'attempt_discarded',
      id: idOf(last),
      failure: failure('merge_conflict', why),
    });
  journal.record({ type: 'work_forgotten', keys: [key] });
  journal.warn(`stage '${key}' starts afresh: ${why}`);
}

/** Redoes every stage that had begun to work in the main tree, and had not passed. */
export function redoUnfinished(run: Uses<'journal' | 'graph'>, why: string): void {
  const { state } = run.journal;
  for (const node of run.graph.nodes) {
    const writes = node.stage.access === 'edit' || node.stage.outputFile !== undefined;
    const isUnfinished = attemptsOf(state, node).length > 0 && !passedAttempt(state, node);
    if (writes && !node.stage.race && isUnfinished && !progressOf(state, node).worktree)
      redoStage(run, node, why);
  }
}
