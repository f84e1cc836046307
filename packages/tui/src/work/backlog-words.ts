import type { Backlog, ReceiptTask, TaskState } from '@cli-router/backlog/internal';

/** The most pressing first. Tasks that were never its job are left out. */
const WORDS: readonly (readonly [TaskState, string])[] = [
  ['running', 'running'],
  ['needs_answer', 'to answer'],
  ['landed', 'to merge'],
  ['failed', 'failed'],
  ['no_change', 'unchanged'],
  ['blocked', 'blocked'],
  ['pending', 'pending'],
  ['merged', 'merged'],
];

export function backlogName({ id, state: { source } }: Backlog): string {
  return source.kind === 'file' ? source.path : id;
}

/** Such as `1 to answer, 2 to merge`. */
export function tallyOf(tasks: readonly ReceiptTask[]): string {
  const counts = WORDS.flatMap(([state, words]) => {
    const { length } = tasks.filter((task) => task.state === state);
    return length > 0 ? `${length} ${words}` : [];
  });
  return counts.join(', ') || 'no open task';
}
