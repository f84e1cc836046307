import { findWork, readBacklog, type Backlog } from '@cli-router/backlog/internal';
import type { Config, Place } from '@cli-router/core/internal';
import { readRunAt } from '@cli-router/workflow/internal';
import { assembleReport } from '../model/assemble.js';
import type { Report } from '../model/report.js';
import { backlogFacts } from './backlog.js';
import { runFacts } from './run.js';

export interface ReportOptions {
  /** A backlog's or a run's id, a unique prefix of one, or a task file. By default, the live or newest. */
  readonly id?: string | undefined;
  /** Reads the diffs, answers and check logs too, which only `renderHtml` shows. */
  readonly details?: boolean | undefined;
  /** The folder in which the user would type the report's commands. */
  readonly here?: string | undefined;
}

/** @throws {RouterError} if there is no such backlog or run. */
export async function readReport(
  config: Config,
  place: Place,
  { id = 'latest', details = false, here = place.cwd }: ReportOptions = {},
): Promise<Report> {
  const work = findWork({ ...place, config }, id);
  if (work.kind === 'backlog') return reportOnBacklog(readBacklog(work), { here, details });
  return assembleReport(runFacts(readRunAt(work.dir), details));
}

export async function reportOnBacklog(
  backlog: Backlog,
  { here = backlog.top, details = false }: Omit<ReportOptions, 'id'> = {},
): Promise<Report> {
  return assembleReport(await backlogFacts(backlog, { cwd: here, details }));
}
