import fs from 'node:fs';
import path from 'node:path';
import { displayPath, resolvePath, RouterError } from '@cli-router/core';
import { listBacklogs, type Backlog } from '../records/catalog.js';
import type { BacklogFact, TaskSource } from '../state/entries.js';
import type { BacklogState } from '../state/state.js';
import { readTaskFile } from '../tasks/file.js';
import { parseTasks } from '../tasks/parse.js';
import { headOfTask, type TaskHead, type TaskList } from '../tasks/task.js';
import type { BacklogOptions } from './options.js';

export type Listed = Omit<TaskList, 'format'>;

/** Which source a request names, and the backlogs that were started on it, the newest first. */
export function findSource(
  options: BacklogOptions,
  top: string,
): { source: TaskSource; backlogs: Backlog[] } {
  const { tasks, tag } = options;
  const reading = { tag, group: options.group ?? false };
  const source: TaskSource =
    'file' in tasks
      ? {
          kind: 'file',
          path: path.relative(realPath(top), realPath(resolvePath(tasks.file, options))),
          ...reading,
        }
      : 'text' in tasks
        ? { kind: 'text', ...reading }
        : { kind: 'feed' };
  const backlogs = listBacklogs(options, refuseDamaged).filter(
    ({ state }) => nameOf(state.source) === nameOf(source),
  );
  return { source, backlogs };
}

/** It may be this source's, whose tasks would then be paid for again. */
function refuseDamaged(cause: RouterError, id: string): never {
  throw new RouterError(
    'storage',
    `${cause.message}. Mend it, or move the folder ${id} away to start anew.`,
    { cause },
  );
}

/** The same for every way of reading one file. */
export function nameOf(source: TaskSource): string {
  return source.kind === 'file' ? `file ${source.path}` : source.kind;
}

/** The tasks as they are now. With a state, those that it knows keep their ids. */
export async function readSource(
  options: BacklogOptions,
  source: TaskSource,
  state?: BacklogState,
): Promise<Listed> {
  const { tasks, cwd } = options;
  if (source.kind === 'feed' || 'feed' in tasks) return { tasks: [], warnings: [] };
  const reading = { ...source, known: [...(state?.tasks.values() ?? [])].map(({ head }) => head) };
  if ('text' in tasks) return parseTasks(tasks.text, { ...reading, name: 'stdin' });
  const file = resolvePath(tasks.file, options);
  return readTaskFile(file, { ...reading, name: displayPath(file, cwd) });
}

/** The entry that brings a journal up to date with its source; none if it is. */
export function changesTo(
  state: BacklogState,
  tasks: readonly TaskHead[],
  redact: (text: string) => string,
): BacklogFact[] {
  if (state.source.kind === 'feed') return [];
  const changed = tasks
    .map((task) => ({ ...headOfTask(task), title: redact(task.title) }))
    .filter((head) => JSON.stringify(head) !== JSON.stringify(state.tasks.get(head.id)?.head));
  const ids = tasks.map(({ id }) => id);
  const order = ids.join('\n') === state.order.join('\n') ? undefined : ids;
  return changed.length > 0 || order ? [{ type: 'tasks_read', changed, order }] : [];
}

/** So that a link to a task file does not make a second backlog of it. */
function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}
