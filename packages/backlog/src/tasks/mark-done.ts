import { replaceFile } from '@cli-router/store/internal';
import { readTaskFile } from './file.js';
import { isSameTask, isUnchanged } from './identity.js';
import type { ParseTasksOptions } from './parse.js';
import type { Task, TaskHead, TextEdit } from './task.js';

export interface MarkOptions extends ParseTasksOptions {
  /** The tasks as they were when they ran. Another task that now has the id of one is left open. */
  readonly ranAs?: readonly TaskHead[] | undefined;
}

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
  options: MarkOptions = {},
): Promise<Marked> {
  const { text, tasks } = await readTaskFile(file, options);
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const ranAs = new Map(options.ranAs?.map((head) => [head.id, head]));
  // An item that has joined a group since was not done with it.
  const isIt = options.group ? isUnchanged : isSameTask;
  const find = (id: string): Task | undefined => {
    const [before, now] = [ranAs.get(id), byId.get(id)];
    if (!before || (now && (now.status === 'done' || isIt(before, now)))) return now;
    // It may have been renumbered. Of twins, nothing tells which it is.
    const moved = tasks.filter((task) => task.fingerprint === before.fingerprint);
    return moved.length === 1 && now ? moved[0] : undefined;
  };
  const found = new Map(
    ids.flatMap((id) => {
      const task = find(id);
      return task && (task.status === 'done' || task.ticks.length > 0) ? [[id, task] as const] : [];
    }),
  );
  const edits = [...new Set(found.values())].flatMap(({ ticks }) => ticks);
  if (edits.length > 0) replaceFile(file, applyEdits(text, edits));
  return { marked: [...found.keys()], missing: ids.filter((id) => !found.has(id)) };
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  const parts = sorted.map(
    (edit, at) => text.slice(sorted[at - 1]?.end ?? 0, edit.start) + edit.text,
  );
  return parts.join('') + text.slice(sorted.at(-1)?.end ?? 0);
}
