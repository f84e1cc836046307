import { RouterError, type GraphNode } from '@cli-router/core';
import type { AttemptRecord } from '@cli-router/store';
import { failure, listFiles, stageFailure } from '../run/failure.js';
import { hasPassed } from '../run/ledger.js';
import type { Run } from '../run/run.js';
import type { StageOutcome } from '../schedule/drive.js';
import type { Site } from '../sites/site.js';
import { isApproved } from './approval.js';
import { overBudget } from './budget.js';
import { hasRoundsLeft, tellWhy, writeFeedback } from './fix-loop.js';
import { settle } from './settle.js';
import { tryRoutes } from './try-routes.js';

/** One round of one stage: approval, a place to work, attempts, checks and the merge. */
export async function runStage(run: Run, node: GraphNode): Promise<StageOutcome> {
  if (!(await isApproved(run, node))) return { type: 'paused' };
  const spent = !run.ledger.attempts(node).at(-1)?.unsettled && overBudget(run, node);
  if (spent) return { type: 'failed', failure: spent };
  try {
    const outcome = await work(run, node, await run.sites.enter(node));
    const repeatsAlone = outcome.type === 'rejected' && run.graph.loopOf(node).length === 1;
    if (!repeatsAlone) await run.sites.leave(node);
    return outcome;
  } catch (error) {
    // Trouble with git fails this stage and lets the others finish; lost records stop them all.
    if (!(error instanceof RouterError) || error.code === 'storage') throw error;
    const reason = `Stage '${node.stage.id}' failed: ${error.message}`;
    return { type: 'failed', failure: failure('configuration_error', reason) };
  }
}

async function work(run: Run, node: GraphNode, site: Site): Promise<StageOutcome> {
  const earlier = run.ledger.attempts(node).at(-1);
  if (site.clashes.length > 0) {
    const error = `its earlier work clashes with the tree in ${listFiles(site.clashes)}`;
    run.reporter.warn(`stage '${node.stage.id}' starts afresh: ${error}`);
    if (earlier?.unsettled) {
      run.ledger.amend(earlier, { ...failure('merge_conflict', error), unsettled: undefined });
    }
  } else if (earlier?.unsettled) {
    // The answer is paid for, and the user may since have mended what stood in its way.
    const again = await settle(run, node, site, earlier);
    const stillRejected =
      earlier.failure_kind === 'check_failed' && again.failure_kind === 'check_failed';
    if (!stillRejected || hasRoundsLeft(run, node)) return outcomeOf(run, node, again);
    tellWhy(run, node, again);
  }
  const result = await tryRoutes(run, node, site);
  return 'type' in result ? result : outcomeOf(run, node, await settle(run, node, site, result));
}

function outcomeOf(run: Run, node: GraphNode, attempt: AttemptRecord): StageOutcome {
  if (hasPassed(attempt)) return { type: 'passed' };
  if (attempt.failure_kind === null) return { type: 'interrupted' };
  const check = attempt.checks?.find(({ passed }) => !passed);
  if (check && hasRoundsLeft(run, node)) {
    return { type: 'rejected', feedback: writeFeedback(run, attempt, check) };
  }
  const failed = stageFailure(attempt);
  const advice =
    check && run.graph.loopOf(node).length > 0
      ? "\nIts fix loop has no rounds left. For more, raise 'max_rounds' and resume."
      : '';
  return { type: 'failed', failure: { ...failed, error: failed.error + advice } };
}
