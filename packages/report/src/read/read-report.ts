import { findWork, readBacklog } from '@cli-router/backlog/internal';
import type { Config, Place } from '@cli-router/core/internal';
import { readRunAt } from '@cli-router/workflow/internal';
import type { Report } from '../summary/model.js';
import { reportOnBacklog } from './backlog.js';
import { reportOnRun } from './run.js';
import type { ReadOptions } from './work.js';

export interface ReportOptions extends ReadOptions {
  /** A backlog's or a run's id, a unique prefix of one, a task file or a task's id. By default, the live or newest. */
  readonly id?: string | undefined;
}

/** @throws {RouterError} if there is no such backlog or run. */
export async function readReport(
  config: Config,
  place: Place,
  { id = 'latest', ...options }: ReportOptions = {},
): Promise<Report> {
  const scope = { ...place, config };
  const work = findWork(scope, id);
  if (work.kind === 'run' && work.task?.isNamed) {
    const { backlog, id: task } = work.task;
    return reportOnBacklog(readBacklog(backlog), { ...options, only: [task] });
  }
  return work.kind === 'backlog'
    ? reportOnBacklog(readBacklog(work), options)
    : reportOnRun(scope, readRunAt(work.dir), options);
}
