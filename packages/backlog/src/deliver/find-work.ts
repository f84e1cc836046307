import { RouterError, type Config, type Place } from '@cli-router/core/internal';
import { listRuns, readRun, type RunDetails, type RunSummary } from '@cli-router/workflow/internal';
import { findBacklog, listBacklogs, type Backlog } from '../records/catalog.js';

export interface WorkOptions extends Place {
  readonly config: Config;
  /** A backlog's id or task file, or a `--worktree` run's id. By default, the newest of them. */
  readonly id?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** A backlog or a run whose result is on a branch of its own. */
export type BranchWork =
  | { readonly kind: 'backlog'; readonly id: string; readonly backlog: Backlog }
  | {
      readonly kind: 'run';
      readonly id: string;
      readonly run: RunDetails;
      /** The user gave this very run's id. */
      readonly isNamed?: boolean;
    };

/** @throws {RouterError} if there is none, or the run that is named has no branch. */
export function findBranchWork(options: WorkOptions): BranchWork {
  const { config, id = 'latest' } = options;
  if (id === 'latest') return newestWork(options);
  const backlog = findBacklog(options, id);
  if (backlog) return { kind: 'backlog', id: backlog.id, backlog };
  const run = readRun(config, options, id);
  if (run.branch === null)
    throw new RouterError('usage', `Run ${run.id} has no branch of its own.`);
  const work = lastOnBranch(options, run, listRuns(config, options));
  return { ...work, isNamed: work.id === run.id };
}

/** A follow-up shares its parent's branch, which is only as good as the last run on it left it. */
function lastOnBranch(
  options: WorkOptions,
  run: RunSummary,
  runs: readonly RunSummary[],
): BranchWork & { readonly kind: 'run' } {
  const [{ id } = run] = runs
    .filter(({ branch }) => branch === run.branch)
    .sort((one, other) => endOf(other) - endOf(one));
  return { kind: 'run', id, run: readRun(options.config, options, id) };
}

function endOf({ status, finished_at, started_at }: RunSummary): number {
  return status === 'running' ? Infinity : Date.parse(finished_at ?? started_at ?? '');
}

/** Never the next newest, even if this one is done with: a command typed twice must not take that. */
function newestWork(options: WorkOptions): BranchWork {
  const [backlog] = listBacklogs(options);
  const runs = listRuns(options.config, options);
  const run = runs.find(({ branch }) => branch !== null);
  const runEnd = Date.parse(run?.finished_at ?? run?.started_at ?? '');
  const session = backlog?.state.session;
  const backlogEnd = Date.parse(session?.end?.time ?? session?.startedAt ?? '');
  if (backlog && (backlog.live || !(runEnd > backlogEnd)))
    return { kind: 'backlog', id: backlog.id, backlog };
  if (run) return lastOnBranch(options, run, runs);
  throw new RouterError('usage', 'There is no backlog here, and no run with a branch of its own.');
}
