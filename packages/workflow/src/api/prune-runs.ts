import fs from 'node:fs';
import { RouterError, type Config, type Place } from '@cli-router/core';
import { startOfRun, storing } from '@cli-router/store';
import { lockRun } from '../records/lock.js';
import { readSavedRun } from '../records/saved-run.js';
import { worktreesOfRun } from '../workspace/folders.js';
import { listRuns, type RunSummary } from '../history/runs.js';

export interface PruneOptions {
  /** Spares this many of the newest runs. */
  readonly keep?: number | undefined;
  /** Spares the runs that are younger than this. */
  readonly olderThanSeconds?: number | undefined;
}

export interface Pruned {
  readonly removed: readonly string[];
  /** Runs that were due, but are still needed. */
  readonly kept: readonly { readonly id: string; readonly reason: string }[];
}

/**
 * Removes old run folders, and nothing else that shares their parent.
 * @throws {RouterError} if no option says which to spare.
 */
export async function pruneRuns(
  config: Config,
  place: Place,
  options: PruneOptions,
): Promise<Pruned> {
  if (options.keep === undefined && options.olderThanSeconds === undefined) {
    throw new RouterError(
      'usage',
      "Pruning needs 'keep' or 'olderThanSeconds'; 'keep: 0' removes every run.",
    );
  }
  const cutoff = Date.now() - (options.olderThanSeconds ?? -Infinity) * 1000;
  const due = listRuns(config, place)
    .filter(({ id }) => startOfRun(id) !== undefined)
    .slice(options.keep ?? 0)
    .filter(
      ({ id, finished_at }) =>
        (finished_at ? Date.parse(finished_at) : (startOfRun(id) ?? 0)) < cutoff,
    );
  const removed: string[] = [];
  const kept: Pruned['kept'][number][] = [];
  for (const run of due) {
    const reason = await remove(run);
    if (reason === undefined) removed.push(run.id);
    else kept.push({ id: run.id, reason });
  }
  return { removed, kept };
}

/** Returns the reason, if the run must stay. */
async function remove(run: RunSummary): Promise<string | undefined> {
  if (run.status === 'paused') return 'it is paused';
  // The lock keeps a resume out while the folder goes.
  const release = await lockRun(run).catch((error: unknown) => {
    if (error instanceof RouterError && error.code === 'busy') return undefined;
    throw error;
  });
  if (!release) return 'it is running';
  try {
    if (worktreesOfRun(run.dir).length > 0)
      return 'its worktree holds unsaved work; resume it first';
    if (holdsUnmergedWork(run))
      return 'it holds work that was never merged; resume it, or delete its folder';
    storing(run.dir, () => fs.rmSync(run.dir, { recursive: true }));
    return undefined;
  } finally {
    release();
  }
}

function holdsUnmergedWork({ dir, status }: RunSummary): boolean {
  const stages = status === 'succeeded' ? [] : (readSavedRun(dir)?.progress?.stages ?? []);
  return stages.some(
    ({ worktree }) => worktree?.tree !== undefined && worktree.tree !== worktree.base,
  );
}
