import fs from 'node:fs';
import path from 'node:path';
import { displayPath, oneLine, resolvePath, RouterError } from '@cli-router/core/internal';
import { listBacklogs, type Backlog } from '../records/catalog.js';
import type { TaskSource } from '../state/entries.js';
import type { BacklogFact } from '../state/fold.js';
import type { BacklogState, TaskRecord } from '../state/state.js';
import { readTaskFile } from '../tasks/file.js';
import { isSameTask, isUnchanged } from '../tasks/identity.js';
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
  const file = 'file' in tasks ? resolvePath(tasks.file, options) : undefined;
  const name = file === undefined ? 'stdin' : displayPath(file, cwd);
  const listed = await ('text' in tasks
    ? parseTasks(tasks.text, { ...reading, name })
    : readTaskFile(file ?? '', { ...reading, name }));
  for (const task of listed.tasks) requireOwnId(task, state?.tasks.get(task.id), name);
  return listed;
}

/** Work that is under way or not merged must not be credited to another task. */
function requireOwnId(task: TaskHead, record: TaskRecord | undefined, name: string): void {
  if (!record?.begunAs || task.status === 'done' || isSameTask(record.begunAs, task)) return;
  const { progress, work, begunAs } = record;
  if (progress !== 'landed' && (work === undefined || progress === 'needs_answer')) return;
  const problem = `task '${task.id}' was '${oneLine(begunAs.title, 60)}', whose work is not merged, and is now another task`;
  throw new RouterError(
    'invalid_file',
    `${name}: ${problem}. Give it another id, or first merge or discard the backlog.`,
  );
}

/** A merged task that is open with new text is new work. One that did not land may be reworded. */
function isReplaced(task: TaskHead, record: TaskRecord | undefined): boolean {
  if (!record?.begunAs || task.status === 'done' || task.status === 'skipped') return false;
  const isKept = record.progress === 'merged' ? isUnchanged : isSameTask;
  const hasEnded = ['merged', 'failed', 'no_change', 'needs_answer'].includes(record.progress);
  return hasEnded && !isKept(record.begunAs, task);
}

/** The entry that brings a journal up to date with its source; none if it is. */
export function changesTo(
  state: BacklogState,
  tasks: readonly TaskHead[],
  redact: (text: string) => string,
): BacklogFact[] {
  if (state.source.kind === 'feed') return [];
  const heads = tasks.map((task) => ({ ...headOfTask(task), title: redact(task.title) }));
  const replaced = heads
    .filter((head) => isReplaced(head, state.tasks.get(head.id)))
    .map(({ id }) => id);
  const changed = heads.filter(
    (head) => JSON.stringify(head) !== JSON.stringify(state.tasks.get(head.id)?.head),
  );
  const ids = tasks.map(({ id }) => id);
  const order = ids.join('\n') === state.order.join('\n') ? undefined : ids;
  if (replaced.length > 0) return [{ type: 'tasks_read', replaced, changed, order }];
  return changed.length > 0 || order ? [{ type: 'tasks_read', changed, order }] : [];
}

/** So that a link to a task file does not make a second backlog of it. */
function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}
