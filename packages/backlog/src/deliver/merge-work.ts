import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import { headOf, settleFastForward, type Repository } from '@cli-router/git/internal';
import { lock } from '@cli-router/store/internal';
import { bring, type Brought } from './bring.js';
import type { Wish } from './choose.js';
import { closeTasks, type Closed } from './close-tasks.js';
import { branchToMergeInto } from './current-branch.js';
import { findBranchWork, type BranchWork, type WorkOptions } from './find-work.js';
import { gather, tasksOf } from './gather.js';
import { withRepository } from './with-repository.js';

export interface MergeOptions extends WorkOptions, Wish {}

export interface MergeResult extends Brought, Closed {
  readonly kind: BranchWork['kind'];
  readonly id: string;
  readonly branch: string;
  /** The user's branch. */
  readonly into: string;
  /** Where it was before; `null` if it had no commit. */
  readonly previous_head: string | null;
  /** The tasks that now count as merged. */
  readonly merged: readonly string[];
}

/**
 * Brings a backlog's commits, or a `--worktree` run's own, into the current branch, whole or not at
 * all, and marks the tasks done in their file. After a kill, the same call finishes the job.
 * @throws {RouterError} if there is no such work, or the checkout cannot take it. A clash is a result.
 */
export async function mergeWork(options: MergeOptions): Promise<MergeResult> {
  const work = findBranchWork(options);
  return withRepository(options, async (repository) => {
    const { git } = repository;
    const unlock = await lockMerges(repository);
    try {
      await settleFastForward(git);
      const into = await branchToMergeInto(git);
      const head = await headOf(git);
      const gathered = await gather(git, work, options);
      if (into === gathered.branch)
        throw new RouterError('git', `You are on ${into}. Switch to the branch that is to get it.`);
      const brought = await bring(git, gathered, { head, signal: options.signal });
      const merged = brought.clash ? [] : tasksOf(gathered.commits);
      const closed = await closeTasks(work, { tasks: merged, into, head: await headOf(git) });
      return {
        kind: work.kind,
        id: work.id,
        branch: gathered.branch,
        into,
        previous_head: head ?? null,
        merged,
        ...brought,
        ...closed,
        warnings: [...gathered.warnings, ...closed.warnings],
      };
    } finally {
      unlock();
    }
  });
}

async function lockMerges({ commonDir }: Repository): Promise<() => void> {
  const held = await lock(path.join(commonDir, 'cli-router'), {
    runId: 'merge',
    resources: ['merge'],
  });
  if ('rival' in held)
    throw new RouterError('busy', 'Another merge is under way in this repository.');
  return held.release;
}
