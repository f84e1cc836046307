import { RouterError, type GraphNode } from '@cli-router/core';
import type { AttemptRecord } from '@cli-router/store';
import { failure, stageFailure } from '../state/failure.js';
import { attemptsOf, hasPassed, idOf } from '../state/run-state.js';
import type { StageOutcome } from '../schedule/drive.js';
import type { Workspace } from '../workspace/workspace.js';
import { warnOfUnprotected } from '../checks/protect.js';
import { removeDiffCopies } from '../prompt/diff.js';
import { isApproved } from './approval.js';
import { overBudget } from './budget.js';
import type { StageContext } from './context.js';
import { tellWhy, writeFeedback } from './fix-loop.js';
import { nextRound, type RoundsContext } from './next-round.js';
import { isAnswered } from './question.js';
import { verify } from './verify.js';
import { tryRoutes } from './try-routes.js';

/** One round of one stage: approval, a place to work, attempts, checks and the merge. */
export async function runStage(context: StageContext, node: GraphNode): Promise<StageOutcome> {
  const mayStart = (await isApproved(context, node)) && (await isAnswered(context, node));
  if (!mayStart) return { type: 'paused' };
  const spent =
    !attemptsOf(context.journal.state, node).at(-1)?.unsettled && overBudget(context, node);
  if (spent) return { type: 'failed', failure: spent };
  try {
    const workspace = await context.workspaces.enter(node);
    await warnOfUnprotected(context, node, workspace);
    let outcome = await work(context, node, workspace);
    while (outcome.type === 'paused' && (await isAnswered(context, node)))
      outcome = await askAndVerify(context, node, workspace);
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
  } else if (earlier?.unsettled && earlier.question === undefined) {
    // The answer is paid for, and the user may since have mended what stood in its way.
    const again = await verify(context, node, workspace, earlier);
    const stillRejected =
      earlier.failure_kind === 'check_failed' && again.failure_kind === 'check_failed';
    if (!stillRejected || nextRound(context, node)) return outcomeOf(context, node, again);
    tellWhy(context, node, again);
  }
  return askAndVerify(context, node, workspace);
}

async function askAndVerify(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<StageOutcome> {
  const result = await tryRoutes(context, node, workspace).finally(() =>
    removeDiffCopies(context.folder.id, node, workspace),
  );
  return 'type' in result
    ? result
    : outcomeOf(context, node, await verify(context, node, workspace, result));
}

const LOOP_ENDINGS = {
  rounds: 'Its fix loop has no rounds left.',
  stuck: 'Its fix loop is stuck: the last round changed nothing, and failed in the same way.',
};

function outcomeOf(context: RoundsContext, node: GraphNode, attempt: AttemptRecord): StageOutcome {
  if (hasPassed(attempt)) return { type: 'passed' };
  if (attempt.question !== undefined) return { type: 'paused' };
  if (attempt.failure_kind === null) return { type: 'interrupted' };
  const failed = stageFailure(attempt);
  const check = attempt.checks?.find(({ passed }) => !passed);
  const next = check && nextRound(context, node);
  if (!next) return { type: 'failed', failure: failed };
  if ('skips' in next)
    return {
      type: 'rejected',
      feedback: writeFeedback(context, attempt, check),
      skips: next.skips || undefined,
    };
  const error = `${failed.error}\n${LOOP_ENDINGS[next.ended]}`;
  return { type: 'failed', failure: { ...failed, error }, next: 'add_rounds' };
}
