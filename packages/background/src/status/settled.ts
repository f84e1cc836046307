import { goneBranches, unmergedRuns, type Scope } from '@cli-router/backlog/internal';
import { RouterError } from '@cli-router/core/internal';
import { isRunOnBranch, isRunToMerge, type Need } from './needs.js';
import type { Status } from './read.js';

/** Leaves out the runs whose branch is merged or gone. If git cannot tell, none is offered for merging. */
export async function withoutSettled(scope: Scope, status: Status): Promise<Status> {
  try {
    const ids = status.needs.filter(isRunToMerge).map(({ id }) => id);
    const unfinished = status.needs.filter((need) => !isRunToMerge(need));
    const branches = unfinished.filter(isRunOnBranch).map(({ branch }) => branch);
    const unmerged = ids.length > 0 ? await unmergedRuns(scope, ids) : [];
    const gone = branches.length > 0 ? await goneBranches(scope, branches) : [];
    const stands = (need: Need): boolean => {
      if (isRunToMerge(need)) return unmerged.includes(need.id);
      return !isRunOnBranch(need) || !gone.includes(need.branch);
    };
    return { ...status, needs: status.needs.filter(stands) };
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    const needs = status.needs.filter((need) => !isRunToMerge(need));
    return { ...status, needs, warnings: [...status.warnings, error.message] };
  }
}
