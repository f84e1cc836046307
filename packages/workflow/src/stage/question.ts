import type { GraphNode } from '@cli-router/core/internal';
import { progressOf } from '../state/run-state.js';
import type { StageUses } from './context.js';

/** Whether the stage has no open question. If it has one, the host is asked for the answer. */
export async function isAnswered(
  {
    journal,
    host,
    signal,
    questions,
    secrets,
    workspaces,
  }: StageUses<'journal' | 'host' | 'signal' | 'questions' | 'secrets' | 'workspaces'>,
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
