import { findBranchWork, type WorkOptions } from './find-work.js';
import { missingOf } from './gather.js';
import { ownCommits } from './own-commits.js';
import { withRepository } from './with-repository.js';

/** Those of `ids` that were the last to work on a branch with commits that the current one lacks. */
export function unmergedRuns(
  options: Omit<WorkOptions, 'id'>,
  ids: readonly string[],
): Promise<string[]> {
  return withRepository(options, async ({ git }) => {
    const unmerged: string[] = [];
    for (const id of ids) {
      const work = findBranchWork({ ...options, id });
      const own = work.id === id ? await ownCommits(git, work) : undefined;
      if (own && (await missingOf(git, own.commits)).length > 0) unmerged.push(id);
    }
    return unmerged;
  });
}
