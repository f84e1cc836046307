// What has become of the branches of `--worktree` runs, which only git knows.
import type { Place } from '@cli-router/core/internal';
import { branchTip } from '@cli-router/git/internal';
import { findDeliverer, type WorkOptions } from './find.js';
import { missingOf } from './gather.js';
import { withRepository } from './repository.js';

/** Those of `ids` that were the last to work on a branch with commits that the current one lacks. */
export function unmergedRuns(
  options: Omit<WorkOptions, 'id'>,
  ids: readonly string[],
): Promise<string[]> {
  return withRepository(options, async ({ git }) => {
    const unmerged: string[] = [];
    for (const id of ids) {
      const job = findDeliverer({ ...options, id });
      const delivery = job.id === id ? await job.delivery(git) : undefined;
      if (delivery && (await missingOf(git, delivery.commits)).length > 0) unmerged.push(id);
    }
    return unmerged;
  });
}

/**
 * Those of `names` that the repository does not have.
 * @throws {RouterError} outside a repository.
 */
export function goneBranches(place: Place, names: readonly string[]): Promise<string[]> {
  return withRepository(place, async ({ git }) => {
    const tips = await Promise.all(names.map((name) => branchTip(git, name)));
    return names.filter((_, at) => tips[at] === undefined);
  });
}
