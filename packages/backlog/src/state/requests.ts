import { didYouMean, quoteShellWord, RouterError } from '@cli-router/core/internal';
import type { TaskRequest } from './fold.js';
import type { BacklogState, TaskRecord } from './state.js';
import { standingOf } from './task-states.js';
import { isRetiredName } from './facts/update.js';

/** What takes more than an entry: it may move the branch, and run checks. */
export type TaskAction =
  | { readonly type: 'accept'; readonly task: string }
  | { readonly type: 'discard'; readonly task: string };

type Asked = TaskRequest | TaskAction;

interface Rule {
  readonly fits: (task: TaskRecord) => boolean;
  readonly refusal: string;
  /** How a user asks for it, if a refusal of something else should say so. */
  readonly command?: (task: string) => string;
}

const isIn =
  (...states: TaskRecord['progress'][]) =>
  ({ progress }: TaskRecord): boolean =>
    states.includes(progress);

const RULES: Record<Asked['type'], Rule> = {
  task_answered: {
    fits: isIn('needs_answer'),
    refusal: 'has asked no question',
    command: (task) => `answer ${task} "TEXT"`,
  },
  accept: {
    fits: ({ progress, reworks }) =>
      progress === 'held' || (reworks !== undefined && progress !== 'running'),
    refusal: 'has nothing to accept',
    command: (task) => `accept ${task}`,
  },
  task_stopped: {
    fits: isIn('running'),
    refusal: 'is not running',
    command: (task) => `stop ${task}`,
  },
  task_continued: {
    // A task that has given up its id has no text any more.
    fits: ({ head }) => !isRetiredName(head.id),
    refusal: 'has been replaced by another',
    command: (task) => `continue ${task} "TEXT"`,
  },
  discard: {
    fits: ({ progress, isDropped }) => progress !== 'merged' && !isDropped,
    refusal: 'cannot be discarded',
    command: (task) => `discard ${task}`,
  },
  task_retried: {
    fits: isIn('failed', 'no_change', 'needs_answer', 'cancelled', 'pending'),
    refusal: 'cannot be retried',
  },
  task_cancelled: {
    fits: isIn('pending', 'running', 'failed', 'no_change', 'needs_answer', 'cancelled'),
    refusal: 'cannot be cancelled',
  },
};

/** @throws {RouterError} if the task does not exist, or is in no state for the request. */
export function checkRequest(state: BacklogState, request: Asked): TaskRecord {
  const task = state.tasks.get(request.task);
  if (!task) {
    const hint = didYouMean(request.task, [...state.tasks.keys()]);
    throw new RouterError('usage', `The backlog has no task '${request.task}'.${hint}`);
  }
  const { fits, refusal } = RULES[request.type];
  if (!fits(task)) {
    const standing = standingOf(state, request.task)?.state ?? task.progress;
    const problem = `Task '${request.task}' ${refusal}: its state is ${standing}.`;
    throw new RouterError('usage', [problem, 'These would fit:', ...commandsFor(task)].join('\n'));
  }
  if ('text' in request && request.text.trim() === '')
    throw new RouterError(
      'usage',
      request.type === 'task_answered'
        ? 'The answer is empty.'
        : 'There is nothing to tell the task.',
    );
  return task;
}

function commandsFor(task: TaskRecord): string[] {
  const id = quoteShellWord(task.head.id);
  const commands = Object.values(RULES).flatMap(({ fits, command }) =>
    command && fits(task) ? command(id) : [],
  );
  if (task.progress === 'landed') commands.unshift(`merge --only ${id}`);
  return commands.map((command) => `  cli-router ${command}`);
}
