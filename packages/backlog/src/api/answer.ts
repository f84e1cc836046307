import type { Config, Place } from '@cli-router/core/internal';
import { createRedaction } from '@cli-router/workflow/internal';
import { readBacklog, type Backlog } from '../records/catalog.js';
import { findTask, type TaskName } from '../records/find-task.js';
import { requestOfTask } from '../records/inbox.js';

export interface AnswerOptions extends Place, TaskName {
  readonly config: Config;
  readonly text: string;
}

/**
 * Gives a task the answer that it waits for, and so makes it pending. A live backlog takes it up by itself.
 * @throws {RouterError} if no such task has asked a question.
 */
export async function answerTask(
  options: AnswerOptions,
): Promise<{ backlog: Backlog; task: string }> {
  const { backlog, task: asker } = findTask(options, ({ progress }) => progress === 'needs_answer');
  const task = asker.head.id;
  const text = createRedaction(options.config, options.env)(options.text);
  await requestOfTask(backlog, { type: 'task_answered', task, text });
  return { backlog: readBacklog(backlog), task };
}
