import { RouterError, type GraphNode } from '@cli-router/core/internal';
import { warnOfUnprotected } from '../checks/protect.js';
import type { StageOutcome } from '../schedule/drive.js';
import { failure } from '../state/failure.js';
import { attemptsOf } from '../state/run-state.js';
import { isApproved } from './approval.js';
import { overBudget } from './budget.js';
import type { StageContext } from './context.js';
import { outcomeOf } from './outcome.js';
import { isAnswered } from './question.js';
import { askAndVerify, work } from './work.js';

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
  let outcome = outcomeOf(context, node, await work(context, node, workspace));
  while (outcome.type === 'paused' && (await isAnswered(context, node)))
    outcome = outcomeOf(context, node, await askAndVerify(context, node, workspace));
  const repeatsAlone = outcome.type === 'rejected' && context.graph.loopOf(node).length === 1;
  if (!repeatsAlone) await context.workspaces.leave(node);
  return outcome;
}
