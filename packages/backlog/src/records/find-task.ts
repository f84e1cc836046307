import path from 'node:path';
import { didYouMean, RouterError, type Place } from '@cli-router/core/internal';
import type { TaskRecord } from '../state/state.js';
import { standingOf } from '../state/task-states.js';
import { slugOf } from '../tasks/ids.js';
import { findBacklog, listBacklogs, taskFileOf, type Backlog } from './catalog.js';

export interface TaskName extends Pick<Place, 'cwd'> {
  /** The task's id. */
  readonly task: string;
  /** A backlog's id or task file, for when two have a task of this id. */
  readonly backlog?: string | undefined;
}

export interface FoundTask {
  readonly backlog: Backlog;
  readonly task: TaskRecord;
}

/** The tasks with this id, or else with one that is spelled alike. Those that have run come first. */
export function tasksNamed(backlogs: readonly Backlog[], name: string): FoundTask[] {
  const all = backlogs.flatMap((backlog) =>
    [...backlog.state.tasks.values()].map((task) => ({ backlog, task })),
  );
  const slug = /[\p{L}\p{N}]/u.test(name) ? slugOf(name) : undefined;
  const exact = all.filter(({ task }) => task.head.id === name);
  const named = exact.length > 0 ? exact : all.filter(({ task }) => slugOf(task.head.id) === slug);
  const hasRun = ({ task }: FoundTask): number => Number(task.runs.length > 0);
  return named.sort((a, b) => hasRun(b) - hasRun(a));
}

/** The task that an operand means, where it could also be a backlog's id or task file. */
export function matchTask(place: Pick<Place, 'cwd'>, name: string): FoundTask | undefined {
  const backlogs = listBacklogs(place);
  const file = path.resolve(place.cwd, name);
  const isBacklog = backlogs.some((backlog) => backlog.id === name || taskFileOf(backlog) === file);
  return isBacklog || name === 'latest' ? undefined : tasksNamed(backlogs, name)[0];
}

/** Whether an operand is a task's id, or a slip for one. A run's id begins with a digit. */
export function meansTask(place: Pick<Place, 'cwd'>, name: string): boolean {
  if (matchTask(place, name)) return true;
  if (/^\d|^latest$/.test(name) || findBacklog(place, name)) return false;
  return listBacklogs(place).some(({ state }) => didYouMean(name, state.order) !== '');
}

/**
 * The task that a request is about. Of several with its id, it is the one that `isMeant`: by default,
 * the one that is not merged.
 * @throws {RouterError} if there is none, or two could be meant.
 */
export function findTask(
  name: TaskName,
  isMeant = ({ progress }: TaskRecord): boolean => progress !== 'merged',
): FoundTask {
  const backlogs =
    name.backlog === undefined
      ? listBacklogs(name)
      : [findBacklog(name, name.backlog) ?? []].flat();
  if (name.backlog !== undefined && backlogs.length === 0)
    throw new RouterError('usage', `There is no backlog '${name.backlog}'.`);
  const named = tasksNamed(backlogs, name.task).filter(({ backlog, task }) =>
    standingOf(backlog.state, task.head.id),
  );
  const [meant, other] = named.filter(({ backlog, task }) => backlog.state.branch && isMeant(task));
  if (meant && other) {
    const both = `There is a task '${name.task}' in both ${meant.backlog.id} and ${other.backlog.id}`;
    throw new RouterError('usage', `${both}. Name one with --backlog.`);
  }
  const found = meant ?? named[0];
  if (found) return found;
  const ids = backlogs.flatMap(({ state }) => state.order);
  throw new RouterError('usage', `There is no task '${name.task}'.${didYouMean(name.task, ids)}`);
}
