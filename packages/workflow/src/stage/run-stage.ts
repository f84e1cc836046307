import { RouterError, scheduled, type GraphNode } from '@cli-router/core/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import { warnOfUnprotected } from '../checks/protect.js';
import { removeDiffCopies } from '../prompt/diff.js';
import type { StageOutcome } from '../schedule/drive.js';
import { failure } from '../state/failure.js';
import { attemptsOf, idOf } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import { isApproved } from './approval.js';
import { overBudget } from './budget.js';
import type { StageContext } from './context.js';
import { tellWhy } from './fix-loop.js';
import { nextRound } from './next-round.js';
import { isAnswered, outcomeOf } from './outcome.js';
import { requireChangesSettled } from './read-only.js';
import { settle } from './settle.js';
import { tryRoutes } from './try-routes.js';

/** One round of one stage: approval, a place to work, attempts, checks and the merge. */
export async function runStage(
  context: StageContext,
  node: GraphNode,
  round = workAlone,
): Promise<StageOutcome> {
  const mayStart = (await isApproved(context, node)) && (await isAnswered(context, node));
  if (!mayStart) return { type: 'paused' };
  const spent =
    !attemptsOf(context.journal.state, node).at(-1)?.unsettled &&
    !node.stage.race &&
    overBudget(context, node);
  if (spent) return { type: 'failed', failure: spent };
  try {
    return await round(context, node);
  } catch (error) {
    // Trouble with git fails this stage and lets the others finish; lost records stop them all.
    if (!(error instanceof RouterError) || error.code === 'storage') throw error;
    const reason = `Stage '${node.stage.id}' failed: ${error.message}`;
    return { type: 'failed', failure: failure('configuration_error', reason) };
  }
}

async function workAlone(context: StageContext, node: GraphNode): Promise<StageOutcome> {
  const workspace = await context.workspaces.enter(node);
  await warnOfUnprotected(context, node, workspace);
  let outcome = outcomeOf(context, node, await attemptStage(context, node, workspace));
  while (outcome.type === 'paused' && (await isAnswered(context, node)))
    outcome = outcomeOf(context, node, await askAndVerify(context, node, workspace));
  const repeatsAlone = outcome.type === 'rejected' && context.graph.loopOf(node).length === 1;
  if (!repeatsAlone) await context.workspaces.leave(node);
  return outcome;
}

/** Takes a stage to an attempt that has its verdict, or to the reason why there is none. */
export async function attemptStage(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<AttemptRecord | StageOutcome> {
  const unsettled = await requireChangesSettled(context, node, workspace);
  if (unsettled) return { type: 'failed', failure: unsettled };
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
    const again = await settle(context, node, workspace, earlier);
    const stillRejected =
      earlier.failure_kind === 'check_failed' && again.failure_kind === 'check_failed';
    if (!stillRejected || nextRound(context, scheduled(node))) return again;
    tellWhy(context, node, again);
  }
  return askAndVerify(context, node, workspace);
}

export async function askAndVerify(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<AttemptRecord | StageOutcome> {
  const { workspaces, folder } = context;
  const ask = (): ReturnType<typeof tryRoutes> =>
    tryRoutes(context, node, workspace).finally(() => removeDiffCopies(folder.id, node, workspace));
  const result = await (workspace.tree === workspaces.main.tree
    ? ask()
    : workspaces.whileAway(ask));
  return 'type' in result ? result : settle(context, node, workspace, result);
}
