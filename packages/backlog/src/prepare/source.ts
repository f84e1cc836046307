import fs from 'node:fs';
import path from 'node:path';
import { displayPath, resolvePath, RouterError } from '@cli-router/core/internal';
import { Secrets } from '@cli-router/workflow/internal';
import { listBacklogs, type Backlog } from '../records/catalog.js';
import type { TaskSource } from '../state/entries.js';
import type { BacklogState } from '../state/state.js';
import { readTaskFile } from '../tasks/file.js';
import { parseTasks, type ParseTasksOptions } from '../tasks/parse.js';
import type { TaskList } from '../tasks/task.js';
import { knownTasks } from './changes.js';
import type { BacklogOptions } from './options.js';

export type ListedTasks = Omit<TaskList, 'format'>;

/** Which source a request names, and the backlogs that were started on it, the newest first. */
export function findSource(
  options: BacklogOptions,
  top: string,
): { source: TaskSource; backlogs: Backlog[] } {
  const { tasks, tag, readAs } = options;
  const reading = { tag, group: options.group ?? false, readAs };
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
    ({ state }) => sourceKey(state.source) === sourceKey(source),
  );
  return { source, backlogs };
}

/** A damaged backlog may be this source's, whose tasks would then be paid for again. */
function refuseDamaged(cause: RouterError, id: string): never {
  throw new RouterError(
    'storage',
    `${cause.message}. Mend it, or move the folder ${id} away to start anew.`,
    { cause },
  );
}

/** The key is the same for every way of reading one file. */
export function sourceKey(source: TaskSource): string {
  return source.kind === 'file' ? `file ${source.path}` : source.kind;
}

/** The tasks as they are now. With a state, those that it knows keep their ids, and it keeps its reading. */
export async function readSource(
  options: BacklogOptions,
  source: TaskSource,
  state?: BacklogState,
): Promise<ListedTasks> {
  const { tasks, config, cwd, env, readAs } = options;
  if (source.kind === 'feed' || !('file' in tasks || 'text' in tasks))
    return { tasks: [], warnings: [] };
  const secrets = new Secrets(config, env, cwd);
  const reading = {
    ...source,
    redact: (title: string) => secrets.redact(title),
    ...(state && readingOf(state)),
    tag: source.tag,
    group: source.group,
    readAs,
  };
  if ('text' in tasks) return parseTasks(tasks.text, { ...reading, name: 'stdin' });
  const file = resolvePath(tasks.file, options);
  return readTaskFile(file, { ...reading, env, name: displayPath(file, cwd) });
}

/** How to read a backlog's source so that its tasks are found again. */
export function readingOf(state: BacklogState): ParseTasksOptions {
  const { source } = state;
  if (source.kind === 'feed') return {};
  return {
    tag: source.tag,
    group: source.group,
    chosenBefore: source.readAs,
    known: knownTasks(state),
  };
}

/** A link to a task file must not make a second backlog of it. */
function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}
