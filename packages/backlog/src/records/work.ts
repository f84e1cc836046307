import path from 'node:path';
import { RouterError, type Config, type Place } from '@cli-router/core/internal';
import {
  findRunId,
  isLocked,
  latestFirst,
  listFolders,
  runRoot,
  startOfRun,
} from '@cli-router/store/internal';
import { hasRecords } from '@cli-router/workflow/internal';
import { currentRun, lastRun, type TaskRecord } from '../state/state.js';
import { findBacklog, listBacklogs, type Backlog } from './catalog.js';
import { matchTask, tasksNamed } from './find-task.js';
import { backlogRoot, type BacklogFolder } from './folder.js';

/** The project to look in. Its config says where runs are kept. */
export interface Scope extends Place {
  readonly config: Config;
}

export interface RunWork {
  readonly kind: 'run';
  readonly id: string;
  readonly dir: string;
  /** The task whose last run this is. With `isNamed`, it was the task that was asked for. */
  readonly task?: { readonly id: string; readonly backlog: BacklogWork; readonly isNamed: boolean };
}

export interface BacklogWork extends BacklogFolder {
  readonly kind: 'backlog';
}

/** A run or a backlog, live or not. */
export type Work = RunWork | BacklogWork;

export function runAt(dir: string): RunWork {
  return { kind: 'run', id: path.basename(dir), dir };
}

function backlogWork({ id, dir, top }: BacklogFolder): BacklogWork {
  return { kind: 'backlog', id, dir, top };
}

/** Whether a router has it now. */
export function isLive({ dir }: Work): boolean {
  return isLocked(dir);
}

/** The runs that are no backlog's tasks, by name, the newest first. */
export function standaloneRuns(scope: Scope, backlogs: readonly Backlog[]): RunWork[] {
  const root = runRoot(scope.config, scope);
  const tasks = backlogs.flatMap(({ state }) => [...state.tasks.values()]);
  const taken = new Set(tasks.flatMap(({ runs }) => runs.map(({ id }) => id)));
  return listFolders(root)
    .filter((id) => !taken.has(id) && startOfRun(id) !== undefined)
    .map((id) => runAt(path.join(root, id)));
}

/**
 * By its id, a unique prefix of it, a backlog's task file, or a task's id, which gives that task's
 * last run. With none, the one that is live, else the one that was at work last.
 * @throws {RouterError} if there is none, or several fit.
 */
export function findWork(scope: Scope, id?: string): Work {
  if (id !== undefined && id !== 'latest') return findNamed(scope, id);
  const damaged: { dir: string; error: RouterError }[] = [];
  const backlogs = listBacklogs(scope, (error, name) =>
    damaged.push({ dir: path.join(backlogRoot(scope), name), error }),
  );
  const runs = standaloneRuns(scope, backlogs);
  const live = [...backlogs.filter(({ live }) => live).map(backlogWork), ...runs.filter(isLive)];
  if (live.length > 1 && id === undefined) {
    const ids = live.map((work) => work.id).join(', ');
    throw new RouterError('usage', `${live.length} are live, so name one: ${ids}.`);
  }
  const found = live[0] ?? latestFirst([...damaged, lastAtWork(backlogs, runs) ?? []].flat())[0];
  if (!found) throw new RouterError('usage', 'No run or backlog has been started here.');
  // A task's run, or an older night, must not pass for a backlog that cannot be read.
  if ('error' in found) throw found.error;
  return found;
}

/**
 * A run by its id, a unique prefix of it, its task's id, or `latest`.
 * @throws {RouterError} if there is none, or several fit.
 */
export function findRun(scope: Scope, id = 'latest'): RunWork {
  const root = runRoot(scope.config, scope);
  const backlogs = listBacklogs(scope);
  const named =
    id === 'latest' || listFolders(root).includes(id) ? undefined : tasksNamed(backlogs, id)[0];
  if (named) return lastRunOf(named.backlog, named.task);
  const run = runAt(path.join(root, findRunId(root, id)));
  for (const backlog of backlogs) {
    const task = [...backlog.state.tasks.values()].find((each) => lastRun(each)?.id === run.id);
    if (task)
      return { ...run, task: { id: task.head.id, backlog: backlogWork(backlog), isNamed: false } };
  }
  return run;
}

/** The run or backlog whose records changed last. */
export function lastAtWork(
  backlogs: readonly Backlog[],
  runs: readonly RunWork[],
): Work | undefined {
  return latestFirst([...backlogs.map(backlogWork), ...runs]).find(({ dir }) => hasRecords(dir));
}

/** A whole id comes before a prefix, so that the task `todo` is not taken for the backlog of TODO.md. */
function findNamed(scope: Scope, id: string): Work {
  const backlog = matchTask(scope, id) ? undefined : findBacklog(scope, id);
  return backlog ? backlogWork(backlog) : findRun(scope, id);
}

function lastRunOf(backlog: Backlog, record: TaskRecord): RunWork {
  const { head } = record;
  const run = lastRun(record);
  if (!run)
    throw new RouterError('usage', `Task '${head.id}' of backlog ${backlog.id} has not run yet.`);
  const task = { id: head.id, backlog: backlogWork(backlog), isNamed: true };
  return { ...runAt(path.resolve(backlog.top, run.dir)), task };
}

/** The runs of a backlog's tasks that have started and not ended. */
export function taskRuns(backlog: Backlog): { task: string; title: string; run?: RunWork }[] {
  return [...backlog.state.tasks]
    .filter(([, { progress }]) => progress === 'running')
    .map(([task, record]) => {
      const run = currentRun(record);
      return {
        task,
        title: record.head.title,
        run: run && runAt(path.resolve(backlog.top, run.dir)),
      };
    });
}
