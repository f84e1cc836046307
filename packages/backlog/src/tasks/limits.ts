import { TaskFileError } from './draft.js';

export const MOST_TASKS = 5000;
export const MOST_BYTES = 5 * 1024 * 1024;
export const LONGEST_TITLE = 200;

export function requireFewEnough(tasks: number): void {
  if (tasks > MOST_TASKS)
    throw new TaskFileError(`has ${tasks} tasks, and the limit is ${MOST_TASKS}; split it.`);
}
