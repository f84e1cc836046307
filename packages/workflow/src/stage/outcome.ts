import type { GraphNode } from '@cli-router/core/internal';
import { readExcerpt, type AttemptRecord, type CheckRecord } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import type { StageOutcome } from '../schedule/drive.js';
import { stageFailure } from '../state/failure.js';
import { hasPassed, progressOf } from '../state/run-state.js';
import type { StageContext } from './context.js';
import { writeFeedback } from './fix-loop.js';
import { nextRound } from './next-round.js';

const FEWEST_WORDS_OF_A_REASON = 3;

const LOOP_ENDINGS = {
  rounds: 'Its fix loop has no rounds left.',
  stuck: 'Its fix loop is stuck: the last round changed nothing, and failed in the same way.',
};

export function outcomeOf(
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
  const error = `${failed.error}\n${LOOP_ENDINGS[next.ended]}`;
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
  const answer = await workspaces.whileAway(() =>
    questions.run(() => (signal.aborted ? undefined : host.onQuestion?.(request))),
  );
  if (!answer?.trim()) return false;
  journal.record({ type: 'question_answered', key: node.key, text: secrets.redact(answer) });
  return true;
}
