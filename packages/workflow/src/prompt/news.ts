// What a stage is told beyond its template: why it runs again, and what the user has said since.
import type { GraphNode } from '@cli-router/core/internal';
import type { UserMessage } from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import { listFiles } from '../state/failure.js';
import { attemptsOf, progressOf, type RunState } from '../state/run-state.js';
import { fenced } from './briefing.js';
import { readInput } from './inputs.js';

export function feedbackFor(
  { journal, folder }: Uses<'journal' | 'folder'>,
  node: GraphNode,
): string {
  const { feedback = [] } = progressOf(journal.state, node);
  return feedback.map((name) => readInput(folder.path(name))).join('\n\n');
}

export function rejection(feedback: string): string {
  return feedback && `The last round was rejected. Fix this:\n\n${feedback}`;
}

export function userMessage({ text, question }: UserMessage): string {
  return question === undefined
    ? `A note from the user:\n\n${text}`
    : `You asked: ${question}\n\nThe user's answer:\n\n${text}`;
}

export function leftBehind(state: RunState, node: GraphNode): string {
  const kept = attemptsOf(state, node).filter(({ restored }) => !restored);
  const files = [...new Set(kept.flatMap(({ changes }) => changes?.files ?? []))];
  if (files.length === 0) return '';
  return `An earlier attempt at this task stopped part-way. Check what it left in these files: ${listFiles(files, 200)}`;
}

/** For the first stage of a follow-up, if it starts afresh. */
export function earlierReport(answer: string): string {
  return answer && `That work has been done, with this report:\n\n${fenced(answer)}`;
}

export function followUp(request: string): string {
  return `The user now asks for this, on top of the earlier work:\n\n${request}`;
}
