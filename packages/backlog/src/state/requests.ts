import { didYouMean, RouterError } from '@cli-router/core/internal';
import type { TaskRequest } from './fold.js';
import type { BacklogState, TaskRecord } from './state.js';

const RULES: Record<
  TaskRequest['type'],
  { readonly from: readonly TaskRecord['progress'][]; readonly refusal: string }
> = {
  task_answered: { from: ['needs_answer'], refusal: 'has asked no question' },
  task_retried: {
    from: ['failed', 'no_change', 'needs_answer', 'cancelled', 'pending'],
    refusal: 'cannot be retried',
  },
  task_stopped: { from: ['running'], refusal: 'is not running' },
  task_cancelled: {
    from: ['pending', 'running', 'failed', 'no_change', 'needs_answer', 'cancelled'],
    refusal: 'cannot be cancelled',
  },
};

/** @throws {RouterError} if the task does not exist, or is in no state for the request. */
export function checkRequest({ tasks }: BacklogState, request: TaskRequest): void {
  const task = tasks.get(request.task);
  if (!task) {
    const hint = didYouMean(request.task, [...tasks.keys()]);
    throw new RouterError('usage', `The backlog has no task '${request.task}'.${hint}`);
  }
  const { from, refusal } = RULES[request.type];
  if (!from.includes(task.progress))
    throw new RouterError(
      'usage',
      `Task '${request.task}' ${refusal}: its state is ${task.progress}.`,
    );
  if (request.type === 'task_answered' && request.text.trim() === '')
    throw new RouterError('usage', 'The answer is empty.');
}
