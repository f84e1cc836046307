import path from 'node:path';
import { replaceFile } from '@cli-router/store/internal';
import { readTaskFile, type ReadTaskFileOptions } from './file.js';
import { compareTasks, ticksSeen, type SeenTask } from './identity.js';
import type { Task, TextEdit } from './task.js';

export interface MarkOptions extends ReadTaskFileOptions {
  /** The tasks as they were when they ran. Whatever one has come to ask since is left open. */
  readonly ranAs?: readonly SeenTask[] | undefined;
}

export interface Marked {
  /** Those that the file now shows as done, whether or not it did before. */
  readonly marked: string[];
  /** Those that it no longer has as they ran, or that have nothing to tick. */
  readonly missing: string[];
}

/**
 * Marks tasks done in their file as it is now, and changes no other byte.
 * @throws {RouterError} if it can no longer be read as a task file.
 */
export async function markTasksDone(
  file: string,
  ids: readonly string[],
  options: MarkOptions = {},
): Promise<Marked> {
  const { text, pages, tasks } = await readTaskFile(file, { known: options.ranAs, ...options });
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const ranAs = new Map(options.ranAs?.map((seen) => [seen.id, seen]));
  const edits = new Map<Task['file'], TextEdit[]>();
  const marked = new Set<string>();
  for (const id of new Set(ids)) {
    const task = byId.get(id);
    const seen = ranAs.get(id);
    const change = task && seen ? compareTasks(seen, task) : 'same';
    if (!task || (change === 'rewritten' && task.status !== 'done')) continue;
    const ticks = seen && change === 'extended' ? ticksSeen(seen, task) : task.ticks;
    if (task.status === 'done' || (change !== 'extended' && ticks.length > 0)) marked.add(id);
    if (ticks.length > 0 && !edits.has(task.file)) edits.set(task.file, []);
    for (const tick of ticks) edits.get(task.file)?.push(tick);
  }
  for (const [page, own] of edits) {
    if (page === undefined) replaceFile(file, applyEdits(text, own));
    else replaceFile(path.join(file, page), applyEdits(pages?.get(page) ?? '', own));
  }
  return { marked: [...marked], missing: ids.filter((id) => !marked.has(id)) };
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  const parts = sorted.map(
    (edit, at) => text.slice(sorted[at - 1]?.end ?? 0, edit.start) + edit.text,
  );
  return parts.join('') + text.slice(sorted.at(-1)?.end ?? 0);
}
