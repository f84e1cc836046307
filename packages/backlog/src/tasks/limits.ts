import { formatCount } from '@cli-router/core/internal';
import { TaskFileError } from './draft.js';

export const MOST_TASKS = 5000;
export const MOST_BYTES = 5 * 1024 * 1024;
export const LONGEST_TITLE = 200;
/** How many characters of a heading or a field are read for its meaning. */
export const MOST_READ = 2000;

/** A parser needs hundreds of bytes for each of these, so they are counted before it has them all. */
const MOST = {
  lines: 200_000,
  'JSON values': 200_000,
  'items and paragraphs': 100_000,
  'unindented boxes': 50_000,
  cells: 600_000,
  rows: 20_000,
};

export function requireFewEnough(tasks: number): void {
  if (tasks > MOST_TASKS)
    throw new TaskFileError(`has ${tasks} tasks, and the limit is ${MOST_TASKS}; split it.`);
}

export function requireAtMost(kind: keyof typeof MOST, count: number): void {
  if (count <= MOST[kind]) return;
  const limits = `${MOST_TASKS} tasks, and ${formatCount(MOST[kind])} ${kind} in all`;
  throw new TaskFileError(`is too long; split it. The limit is ${limits}.`);
}

/** Counts without keeping the matches. `pattern` must be global. */
export function countMatches(text: string, pattern: RegExp): number {
  let count = 0;
  for (pattern.lastIndex = 0; pattern.test(text);) count++;
  return count;
}
