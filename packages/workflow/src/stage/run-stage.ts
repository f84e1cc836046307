import { asSentence, RouterError, scheduled, type GraphNode } from '@cli-router/core/internal';
import { readExcerpt, type AttemptRecord, type CheckRecord } from '@cli-router/store/internal';
import { warnOfUnprotected } from '../checks/protect.js';
import type { Uses } from '../context/context.js';
import { removeDiffCopies } from '../prompt/diff.js';
import type { StageOutcome } from '../schedule/drive.js';
import { failure, stageFailure } from '../state/failure.js';
import { attemptsOf, hasPassed, progressOf } from '../state/run-state.js';
import { discardAnswer } from '../workspace/missing-work.js';
import type { Workspace } from '../workspace/workspace.js';
import { isApproved } from './approval.js';
import type { StageContext } from './context.js';
import { giveCheckFeedback, nextRound, writeFeedback } from './fix-loop.js';
import { overBudget } from './limits.js';
import { requireChangesSettled } from './read-only.js';
import { settle } from './settle.js';
import { tryRoutes } from './try-routes.js';

const FEWEST_WORDS_OF_A_REASON = 3;

const LOOP_ENDINGS = {
  rounds: 'Its fix loop has no rounds left.',
  stuck: 'Its fix loop is stuck: the last round changed nothing, and failed in the same way.',
};

/** One round of one stage: approval, a place to work, attempts, checks and the merge. */
export async function runStage(
  context: StageContext,
  node: GraphNode,
  round = workAlone,
): Promise<StageOutcome> {
  const mayStart = (await isApproved(context, node)) && (await isAnswered(context, node));
  if (!mayStart) return { type: 'paused' };
  const { graph, workspaces } = context;
  try {
    const outcome = await round(context, node);
    // A stage that is to mend its own work keeps its worktrees for that.
    const repeatsAlone = outcome.type === 'rejected' && graph.loopOf(node).length === 1;
    for (const worker of repeatsAlone ? [] : graph.workersOf(node)) await workspaces.leave(worker);
    return outcome;
  } catch (error) {
    // Trouble with git fails this stage and lets the others finish; lost records stop them all.
    if (!(error instanceof RouterError) || error.code === 'storage') throw error;
    const reason = `Stage '${node.stage.id}' failed: ${error.message}`;
    return { type: 'failed', failure: failure('configuration_error', reason) };
  }
}

async function workAlone(context: StageContext, node: GraphNode): Promise<StageOutcome> {
  const isPaidFor = attemptsOf(context.journal.state, node).at(-1)?.unsettled;
  const spent = !isPaidFor && overBudget(context, node);
  if (spent) return { type: 'failed', failure: spent };
  const workspace = await context.workspaces.enter(node);
  let outcome = stageOutcomeOf(context, node, await attemptStage(context, node, workspace));
  while (outcome.type === 'paused' && (await isAnswered(context, node)))
    outcome = stageOutcomeOf(context, node, await askAndVerify(context, node, workspace));
  return outcome;
}

/** Takes a stage to an attempt that has its verdict, or to the reason why there is none. */
export async function attemptStage(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<AttemptRecord | StageOutcome> {
  await warnOfUnprotected(context, node, workspace);
  const unsettled = await requireChangesSettled(context, node, workspace);
  if (unsettled) return { type: 'failed', failure: unsettled };
  const earlier = attemptsOf(context.journal.state, node).at(-1);
  if (workspace.lost !== undefined) {
    context.journal.warn(`stage '${node.stage.id}' starts afresh: ${workspace.lost}`);
    discardAnswer(context.journal, earlier, workspace.lost);
  } else if (earlier?.unsettled && earlier.question === undefined) {
    // The answer is paid for, and the user may since have mended what stood in its way.
    const again = await settle(context, node, workspace, earlier);
    const stillRejected =
      earlier.failure_kind === 'check_failed' && again.failure_kind === 'check_failed';
    if (!stillRejected || nextRound(context, scheduled(node))) return again;
    giveCheckFeedback(context, node, again);
  }
  return askAndVerify(context, node, workspace);
}

async function askAndVerify(
  context: StageContext,
  node: GraphNode,
  workspace: Workspace,
): Promise<AttemptRecord | StageOutcome> {
  const { workspaces, folder } = context;
  const ask = (): ReturnType<typeof tryRoutes> =>
    tryRoutes(context, node, workspace).finally(() => removeDiffCopies(folder.id, node, workspace));
  const result = await (workspace.tree === workspaces.main.tree
    ? ask()
    : workspaces.whileCheckoutIdle(ask));
  return 'type' in result ? result : settle(context, node, workspace, result);
}

export function stageOutcomeOf(
  context: StageContext,
  node: GraphNode,
  attempt: AttemptRecord | StageOutcome,
): StageOutcome {
  if ('type' in attempt) return attempt;
  if (hasPassed(attempt)) return { type: 'passed' };
  if (attempt.question !== undefined) return { type: 'paused' };
  if (attempt.failure_kind === null) return { type: 'interrupted' };
  const failed = stageFailure(attempt);
  const check = attempt.checks?.find(({ passed }) => !passed);
  const next = check && !isExplained(context, attempt, check) && nextRound(context, node);
  if (!next) return { type: 'failed', failure: failed };
  if ('skips' in next)
    return {
      type: 'rejected',
      feedback: writeFeedback(context, attempt, check),
      skips: next.skips || undefined,
    };
  const error = `${asSentence(failed.error)}\n${LOOP_ENDINGS[next.ended]}`;
  return { type: 'failed', failure: { ...failed, error }, next: 'add_rounds' };
}

/** A task's agent that says why it changed nothing would only be paid to say it again. "Done." says nothing. */
function isExplained(
  { host, folder }: Uses<'host' | 'folder'>,
  { artifacts }: AttemptRecord,
  { type }: CheckRecord,
): boolean {
  if (type !== 'changed' || !host.workspace || artifacts.extracted === undefined) return false;
  const words = readExcerpt(folder.path(artifacts.extracted), 1000).match(/\S+/g) ?? [];
  return words.length >= FEWEST_WORDS_OF_A_REASON;
}

/** Whether the stage has no open question. If it has one, the host is asked for the answer. */
export async function isAnswered(
  { journal, host, signal, questions, secrets, workspaces }: StageContext,
  node: GraphNode,
): Promise<boolean> {
  const { question } = progressOf(journal.state, node);
  if (question === undefined) return true;
  const request = { stageId: node.stage.id, question, signal };
  const answer = await workspaces.whileCheckoutIdle(() =>
    questions.run(() => (signal.aborted ? undefined : host.onQuestion?.(request))),
  );
  if (!answer?.trim()) return false;
  journal.record({ type: 'question_answered', key: node.key, text: secrets.redact(answer) });
  return true;
}
