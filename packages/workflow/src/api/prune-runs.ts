import {
  PRUNE_RULES,
  readOptions,
  RouterError,
  type Config,
  type Place,
} from '@cli-router/core/internal';
import {
  branchTip,
  Holder,
  removeFolder,
  Repository,
  unmergedCommits,
} from '@cli-router/git/internal';
import { isLocked, startOfRun, type SavedManifest } from '@cli-router/store/internal';
import { listRuns, type RunSummary } from '../history/runs.js';
import { lockRun, readSavedRun } from '../records/saved-run.js';
import {
  forgetGoneWorktrees,
  removeWorktreeFolder,
  withRepositories,
  worktreesOfRun,
  type RepositoryOf,
} from '../workspace/folders.js';

export interface PruneOptions {
  /** Spares this many of the newest runs. */
  readonly keep?: number | undefined;
  /** Spares the runs that are younger than this. */
  readonly olderThanSeconds?: number | undefined;
  /**
   * The ids of the runs that backlogs still need, as `runsInUse` of `@cli-router/backlog` gives
   * them. Without it, the run of every task is spared.
   */
  readonly inUse?: ReadonlySet<string> | undefined;
}

export interface Pruned {
  readonly removed: readonly string[];
  /** Runs that were due, but are still needed or cannot be deleted. */
  readonly kept: readonly { readonly id: string; readonly reason: string }[];
}

/**
 * Removes old run folders with the snapshots that they hold in git, and nothing else that shares their parent.
 * @throws {RouterError} if no option says which to spare, or one has a value that its flag could not.
 */
export async function pruneRuns(
  config: Config,
  place: Place,
  options: PruneOptions,
): Promise<Pruned> {
  const { keep, olderThanSeconds } = readOptions(PRUNE_RULES, options);
  if (keep === undefined && olderThanSeconds === undefined) {
    throw new RouterError(
      'usage',
      "Pruning needs 'keep' or 'olderThanSeconds'; 'keep: 0' removes every run.",
    );
  }
  const cutoff = Date.now() - (olderThanSeconds ?? -Infinity) * 1000;
  const due = listRuns(config, place)
    .filter(({ id }) => startOfRun(id) !== undefined)
    .slice(keep ?? 0)
    .filter(
      ({ id, finished_at }) =>
        (finished_at ? Date.parse(finished_at) : (startOfRun(id) ?? 0)) < cutoff,
    );
  const removed: string[] = [];
  const kept: Pruned['kept'][number][] = [];
  await withRepositories(place, async (repositoryOf) => {
    for (const run of due) {
      const reason = await remove(run, options, repositoryOf).catch((error: unknown) => {
        if (!(error instanceof RouterError)) throw error;
        return error.code === 'busy' ? 'it is running' : `it cannot be removed (${error.message})`;
      });
      if (reason === undefined) removed.push(run.id);
      else kept.push({ id: run.id, reason });
    }
  });
  return { removed, kept };
}

/** Removes one run, or returns the reason why it must stay. */
async function remove(
  run: RunSummary,
  { inUse }: PruneOptions,
  repositoryOf: RepositoryOf,
): Promise<string | undefined> {
  if (run.status === 'paused') return 'it is paused';
  const unlock = await lockIfPossible(run);
  try {
    const saved = readSavedRun(run.dir) ?? {};
    if (inUse?.has(run.id) ?? saved.request?.in_worktree) return 'its backlog still needs it';
    const repository = await repositoryOf(run.dir, saved);
    const reason = await reasonToKeep(run.dir, saved, repository);
    if (reason !== undefined) return reason;
    // The folder goes first, because on a full disk git cannot even delete a ref.
    try {
      removeFolder(run.dir);
    } finally {
      // Even one that is only partly deleted may have lost the records that name its refs.
      await releaseRun(saved, repository);
    }
    return undefined;
  } finally {
    unlock();
  }
}

/** The lock keeps a resume out while the folder goes. Where none can be written, none can resume. */
function lockIfPossible(run: RunSummary): Promise<() => void> {
  return lockRun(run).catch((error: unknown) => {
    if (!(error instanceof RouterError) || error.code !== 'storage') throw error;
    if (isLocked(run.dir)) throw new RouterError('busy', `Run ${run.id} is still running.`);
    return () => undefined;
  });
}

/** Why removing a run would lose work, or the records of work that the user has yet to merge. */
async function reasonToKeep(
  runDir: string,
  { status, progress, branch }: SavedManifest,
  repository: Repository | undefined,
): Promise<string | undefined> {
  if (worktreesOfRun(runDir, progress?.git).length > 0)
    return 'its worktree holds unsaved work; resume it first';
  const hasOwnWork = progress?.stages.some(
    ({ worktree }) => worktree?.tree !== undefined && worktree.tree !== worktree.base,
  );
  if (hasOwnWork && status !== 'succeeded')
    return 'it holds work that was never merged; resume it, or delete its folder';
  const tip = repository && branch ? await branchTip(repository.git, branch) : undefined;
  if (!repository || tip === undefined || tip === progress?.git?.branch_base) return undefined;
  const unmerged = await unmergedCommits(repository.git, [tip]);
  return unmerged.length > 0 ? `its branch ${branch ?? ''} is not merged` : undefined;
}

async function releaseRun(
  { progress }: SavedManifest,
  repository: Repository | undefined,
): Promise<void> {
  const { holder, worktree_dir } = progress?.git ?? {};
  if (worktree_dir !== undefined) removeWorktreeFolder(worktree_dir);
  if (!repository) return;
  if (holder !== undefined) await new Holder(repository.git, holder).release();
  await forgetGoneWorktrees(repository, progress?.git);
}
