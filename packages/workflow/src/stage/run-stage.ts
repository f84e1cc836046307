import { RouterError, type GraphNode } from '@cli-router/core';
import type { AttemptRecord } from '@cli-router/store';
import { failure, stageFailure } from '../state/failure.js';
import { attemptsOf, hasPassed, idOf } from '../state/run-state.js';
import type { StageOutcome } from '../schedule/drive.js';
import type { Workspace } from '../workspace/workspace.js';
import { isApproved } from './approval.js';
import { overBudget } from './budget.js';
import type { StageContext, StageUses } from './context.js';
import { hasRoundsLeft, tellWhy, writeFeedback } from './fix-loop.js';
import { verify } from './verify.js';
import { tryRoutes } from './try-routes.js';

/** One round of one stage: approval, a place to work, attempts, checks and the merge. */
export async function runStage(context: StageContext, node: GraphNode): Promise<StageOutcome> {
  if (!(await isApproved(context, node))) return { type: 'paused' };
  const spent =
    !attemptsOf(context.journal.state, node).at(-1)?.unsettled && overBudget(context, node);
  if (spent) return { type: 'failed', failure: spent };
  try {
    const outcome = await work(context, node, await context.workspaces.enter(node));
    const repeatsAlone = outcome.type === 'rejected' && context.graph.loopOf(node).length === 1;
    if (!repeatsAlone) await context.workspaces.leave(node);
    return outcome;
  } catch (error) {
    // Trouble with git fails this stage and lets the others finish; lost records stop them all.
    if (!(error instanceof RouterError) || error.code === 'storage') throw error;
    const reason = `Stage '${node.stage.id}' failed: ${error.message}`;
    return { type: 'failed', failure: failure('configuration_error', reason) };
  }
}

async function work(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<StageOutcome> {
  const earlier = attemptsOf(context.journal.state, node).at(-1);
  if (workspace.lost !== undefined) {
    const error = workspace.lost;
    context.journal.warn(`stage '${node.stage.id}' starts afresh: ${error}`);
    if (earlier?.unsettled) {
      const discarded = { id: idOf(earlier), failure: failure('merge_conflict', error) };
      context.journal.record({ type: 'attempt_discarded', ...discarded });
    }
  } else if (earlier?.unsettled) {
    // The answer is paid for, and the user may since have mended what stood in its way.
    const again = await verify(context, node, workspace, earlier);
    const stillRejected =
      earlier.failure_kind === 'check_failed' && again.failure_kind === 'check_failed';
    if (!stillRejected || hasRoundsLeft(context, node)) return outcomeOf(context, node, again);
    tellWhy(context, node, again);
  }
  const result = await tryRoutes(context, node, workspace);
  return 'type' in result
    ? result
    : outcomeOf(context, node, await verify(context, node, workspace, result));
}

function outcomeOf(
  context: StageUses<'graph' | 'journal' | 'folder'>,
  node: GraphNode,
  attempt: AttemptRecord,
): StageOutcome {
  if (hasPassed(attempt)) return { type: 'passed' };
  if (attempt.failure_kind === null) return { type: 'interrupted' };
  const check = attempt.checks?.find(({ passed }) => !passed);
  if (check && hasRoundsLeft(context, node)) {
    return { type: 'rejected', feedback: writeFeedback(context, attempt, check) };
  }
  const failed = stageFailure(attempt);
  const advice =
    check && context.graph.loopOf(node).length > 0
      ? "\nIts fix loop has no rounds left. For more, raise 'max_rounds' and resume."
      : '';
  return { type: 'failed', failure: { ...failed, error: failed.error + advice } };
}
