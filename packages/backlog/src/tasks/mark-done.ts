import { replaceFile } from '@cli-router/store';
import { readTaskFile } from './file.js';
import type { ParseTasksOptions } from './parse.js';
import type { TextEdit } from './task.js';

export interface Marked {
  /** Those that the file now shows as done, whether or not it did before. */
  readonly marked: string[];
  /** Those that it no longer has, or that have no box to tick. */
  readonly missing: string[];
}

/**
 * Marks tasks done in their file as it is now, and changes no other byte.
 * @throws {RouterError} if it can no longer be read as a task file.
 */
export async function markTasksDone(
  file: string,
  ids: readonly string[],
  options: ParseTasksOptions = {},
): Promise<Marked> {
  const { text, tasks } = await readTaskFile(file, options);
  const wanted = new Set(ids);
  const found = tasks.filter(
    ({ id, status, ticks }) => wanted.has(id) && (status === 'done' || ticks.length > 0),
  );
  const edits = found.flatMap(({ ticks }) => ticks);
  if (edits.length > 0) replaceFile(file, applyEdits(text, edits));
  const marked = new Set(found.map(({ id }) => id));
  return { marked: [...marked], missing: ids.filter((id) => !marked.has(id)) };
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  const parts = sorted.map(
    (edit, at) => text.slice(sorted[at - 1]?.end ?? 0, edit.start) + edit.text,
  );
  return parts.join('') + text.slice(sorted.at(-1)?.end ?? 0);
}
