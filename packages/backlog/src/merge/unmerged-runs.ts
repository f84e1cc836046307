import { listRuns, readRun } from '@cli-router/workflow';
import type { BranchWork, WorkOptions } from './find-work.js';
import { missingOf } from './gather.js';
import { ownCommits } from './own-commits.js';
import { withRepository } from './with-repository.js';

/** The runs among the newest `limit` whose branch has commits that the current branch lacks. */
export async function unmergedRuns(
  options: Omit<WorkOptions, 'id'> & { readonly limit: number },
): Promise<string[]> {
  const { config, limit } = options;
  const runs = listRuns(config, options, limit).filter(({ branch }) => branch !== null);
  // A follow-up shares its parent's branch, and stands for both.
  const newest = runs.filter((run) => runs.find(({ branch }) => branch === run.branch) === run);
  if (newest.length === 0) return [];
  return withRepository(options, async ({ git }) => {
    const ids: string[] = [];
    for (const { id } of newest) {
      const work: BranchWork = { kind: 'run', id, run: readRun(config, options, id) };
      const own = await ownCommits(git, work);
      if (own && (await missingOf(git, own.commits)).length > 0) ids.push(id);
    }
    return ids;
  });
}
