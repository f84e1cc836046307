import { recordChanges } from '../attempt/changes.js';
import { recordOfKilled } from '../attempt/reread.js';
import { warnOfUnseenCost } from '../attempt/run-attempt.js';
import type { StageUses } from '../stage/context.js';
import { isAttemptOf, isSameAttempt, keyOf } from '../state/run-state.js';

/** Records what a killed router could not: its last attempts, and the work in its worktrees. */
export async function recover(
  context: StageUses<
    | 'journal'
    | 'folder'
    | 'secrets'
    | 'routes'
    | 'graph'
    | 'workspaces'
    | 'budget'
    | 'host'
    | 'vars'
  >,
): Promise<void> {
  const { journal, graph, workspaces } = context;
  const nodes = graph.nodes.flatMap((node) => graph.workersOf(node));
  for (const running of journal.state.running) {
    const node = nodes.find(({ key }) => key === keyOf(running.start));
    const record = await recordOfKilled(context, node, running);
    journal.record({ type: 'attempt_ended', record });
    warnOfUnseenCost(context, record);
  }
  for (const node of nodes) {
    const workspace = await workspaces.reenter(node);
    // In any round, since `resume --from` has already opened the next.
    const last = journal.state.attempts.findLast((attempt) => isAttemptOf(attempt, node));
    const mark = last && journal.state.marks.find(({ id }) => isSameAttempt(id, last));
    if (workspace && mark && (last.failure_kind === 'interrupted' || last.unsettled))
      await recordChanges(context, workspace, last, { tree: mark.tree, accounted: 0 });
    await workspaces.leave(node);
  }
  await workspaces.finishRecovery();
}
