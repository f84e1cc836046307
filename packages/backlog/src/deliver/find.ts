import { RouterError } from '@cli-router/core/internal';
import { latestFirst } from '@cli-router/store/internal';
import { listRuns, readRun, type RunSummary } from '@cli-router/workflow/internal';
import { findBacklog, listBacklogs } from '../records/catalog.js';
import type { Scope } from '../records/work.js';
import type { Deliverer } from './delivery.js';
import { backlogDeliverer } from './from-backlog.js';
import { runDeliverer } from './from-run.js';
import { missingOf } from './gather.js';
import { withRepository } from './repository.js';

export interface WorkOptions extends Scope {
  /** A backlog's id or task file, or a `--worktree` run's id. By default, the latest of them. */
  readonly id?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** @throws {RouterError} if there is none, or the run that is named has no branch. */
export function findDeliverer(options: WorkOptions): Deliverer {
  const { config, id = 'latest' } = options;
  if (id === 'latest') return latestDeliverer(options);
  const backlog = findBacklog(options, id);
  if (backlog) return backlogDeliverer(backlog);
  const run = readRun(config, options, id);
  if (run.branch === null)
    throw new RouterError('usage', `Run ${run.id} has no branch of its own.`);
  const last = lastOnBranch(run, listRuns(config, options));
  return runDeliverer(readRun(config, options, last.id), last.id === run.id);
}

/** The latest job is meant even if it is merged, so that a command typed twice takes no older one. */
function latestDeliverer(options: WorkOptions): Deliverer {
  const backlogs = listBacklogs(options).slice(0, 1);
  const runs = listRuns(options.config, options).filter(({ branch }) => branch !== null);
  const latest = backlogs.find(({ live }) => live) ?? latestFirst([...backlogs, ...runs])[0];
  if (!latest)
    throw new RouterError(
      'usage',
      'There is no backlog here, and no run with a branch of its own.',
    );
  if ('state' in latest) return backlogDeliverer(latest);
  return runDeliverer(readRun(options.config, options, lastOnBranch(latest, runs).id), false);
}

/** A follow-up shares its parent's branch, which is only as good as the last run on it left it. */
function lastOnBranch(run: RunSummary, runs: readonly RunSummary[]): RunSummary {
  const onBranch = latestFirst(runs.filter(({ branch }) => branch === run.branch));
  return onBranch.find(({ status }) => status === 'running') ?? onBranch[0] ?? run;
}

/** `settled`: it holds nothing that the user's branch lacks. `gone`: it was discarded or deleted. */
export type BranchState = 'unmerged' | 'settled' | 'gone';

/**
 * What has become of each run's branch, by the run's id. Only the last run on a branch has it to merge.
 * @throws {RouterError} outside a repository.
 */
export function runBranchStates(
  scope: Scope,
  ids: readonly string[],
): Promise<Map<string, BranchState>> {
  return withRepository(scope, async ({ git }) => {
    const states = new Map<string, BranchState>();
    for (const id of ids) {
      const job = findDeliverer({ ...scope, id });
      const delivery = await job.delivery(git);
      const isDue =
        delivery && job.id === id && (await missingOf(git, delivery.commits)).length > 0;
      states.set(id, isDue ? 'unmerged' : delivery ? 'settled' : 'gone');
    }
    return states;
  });
}
