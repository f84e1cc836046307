import { TaskFileError } from './draft.js';

export const MOST_TASKS = 5000;
const MOST_BLOCKS = 100_000;
export const MOST_BYTES = 5 * 1024 * 1024;
export const LONGEST_TITLE = 200;

export function requireFewEnough(tasks: number): void {
  if (tasks > MOST_TASKS)
    throw new TaskFileError(`has ${tasks} tasks, and the limit is ${MOST_TASKS}; split it.`);
}

export function requireFewBlocks(blocks: number): void {
  if (blocks <= MOST_BLOCKS) return;
  const limits = `${MOST_TASKS} tasks, and ${MOST_BLOCKS} items and paragraphs in all`;
  throw new TaskFileError(`is too long; split it. The limit is ${limits}.`);
}
