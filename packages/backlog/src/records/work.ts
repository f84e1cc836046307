import fs from 'node:fs';
import path from 'node:path';
import { RouterError, type Config, type Place } from '@cli-router/core/internal';
import {
  findRunId,
  isLocked,
  journalPath,
  listFolders,
  manifestPath,
  runRoot,
  startOfRun,
} from '@cli-router/store/internal';
import { findBacklog, listBacklogs, type Backlog } from './catalog.js';
import { backlogRoot, type BacklogFolder } from './folder.js';

/** The project to look in. Its config says where runs are kept. */
export interface Scope extends Place {
  readonly config: Config;
}

export interface RunWork {
  readonly kind: 'run';
  readonly id: string;
  readonly dir: string;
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
 * By its id, a unique prefix of it, or a backlog's task file. With none, the one that is live, else
 * the one that was at work last.
 * @throws {RouterError} if there is none, or several fit.
 */
export function findWork(scope: Scope, id?: string): Work {
  if (id !== undefined && id !== 'latest') {
    const backlog = findBacklog(scope, id);
    const root = runRoot(scope.config, scope);
    return backlog ? backlogWork(backlog) : runAt(path.join(root, findRunId(root, id)));
  }
  const damaged = new Map<string, RouterError>();
  const backlogs = listBacklogs(scope, (error, name) =>
    damaged.set(path.join(backlogRoot(scope), name), error),
  );
  const runs = standaloneRuns(scope, backlogs);
  const live = [...backlogs.filter(({ live }) => live).map(backlogWork), ...runs.filter(isLive)];
  if (live.length > 1 && id === undefined) {
    const ids = live.map((work) => work.id).join(', ');
    throw new RouterError('usage', `${live.length} are live, so name one: ${ids}.`);
  }
  const found = live[0] ?? lastAtWork(backlogs, runs);
  // A task's run, or an older night, must not pass for a backlog that cannot be read.
  const foundAt = (found && writtenAt(journalPath(found.dir))) ?? 0;
  for (const [dir, error] of damaged) {
    if (live.length === 0 && (writtenAt(journalPath(dir)) ?? 0) >= foundAt) throw error;
  }
  if (!found) throw new RouterError('usage', 'No run or backlog has been started here.');
  return found;
}

/** Not by when it started, or a `resume` that has just ended would lose to a later run. */
export function lastAtWork(
  backlogs: readonly Backlog[],
  runs: readonly RunWork[],
): Work | undefined {
  const dated = [
    ...backlogs.map((backlog) => ({
      work: backlogWork(backlog),
      time: Date.parse(backlog.state.session?.end?.time ?? backlog.state.updatedAt),
    })),
    ...runs.map((work) => ({
      work,
      time: writtenAt(journalPath(work.dir)) ?? writtenAt(manifestPath(work.dir)) ?? 0,
    })),
  ];
  return dated.filter(({ time }) => time > 0).sort((a, b) => b.time - a.time)[0]?.work;
}

function writtenAt(file: string): number | undefined {
  return fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs;
}

/** The runs of a backlog's tasks that have started and not ended. */
export function taskRuns({
  state,
  top,
}: Backlog): { task: string; title: string; run?: RunWork }[] {
  return [...state.tasks.values()]
    .filter(({ progress }) => progress === 'running')
    .map(({ head, work, runs }) => {
      const run = runs.find(({ id }) => id === work?.run);
      return { task: head.id, title: head.title, run: run && runAt(path.resolve(top, run.dir)) };
    });
}
