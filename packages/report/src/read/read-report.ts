import { findBacklog, type Backlog } from '@cli-router/backlog';
import { RouterError, type Config, type Place } from '@cli-router/core';
import { listRuns, readRun } from '@cli-router/workflow';
import { assembleReport } from '../model/assemble.js';
import type { Report } from '../model/report.js';
import { backlogFacts } from './backlog.js';
import { runFacts } from './run.js';

export interface ReportOptions {
  /** A backlog's or a run's id, a unique prefix of one, or a task file. By default, the newest. */
  readonly id?: string | undefined;
  /** Reads the diffs, answers and check logs too, which only `renderHtml` shows. */
  readonly details?: boolean | undefined;
  /** The folder in which the user would type the report's commands, and did type `id`. */
  readonly here?: string | undefined;
}

/** @throws {RouterError} if there is no such backlog or run. */
export async function readReport(
  config: Config,
  place: Place,
  { id = 'latest', details = false, here = place.cwd }: ReportOptions = {},
): Promise<Report> {
  const backlog = findBacklog({ cwd: here }, id);
  const [newest] = id === 'latest' ? listRuns(config, place, 1) : [];
  if (backlog && !(newest && isLater(newest, backlog)))
    return reportOnBacklog(backlog, { here, details });
  if (id === 'latest' && !newest)
    throw new RouterError('usage', 'There is no backlog or run here to report on.');
  return assembleReport(runFacts(readRun(config, place, id), details));
}

export async function reportOnBacklog(
  backlog: Backlog,
  { here = backlog.top, details = false }: Omit<ReportOptions, 'id'> = {},
): Promise<Report> {
  return assembleReport(await backlogFacts(backlog, { cwd: here, details }));
}

function isLater(
  run: { id: string; started_at: string | null },
  { live, state }: Backlog,
): boolean {
  const isItsOwn = [...state.tasks.values()].some(({ runs }) =>
    runs.some(({ id }) => id === run.id),
  );
  const lastActive = state.session?.end?.time ?? state.updatedAt;
  return !live && !isItsOwn && Date.parse(run.started_at ?? '') > Date.parse(lastActive);
}
