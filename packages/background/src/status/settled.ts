import { unmergedRuns } from '@cli-router/backlog';
import { hasBranch } from '@cli-router/backlog/internal';
import { RouterError } from '@cli-router/core';
import type { Scope } from '../work.js';
import { isRunOnBranch, isRunToMerge, type Need } from './needs.js';
import type { Status } from './read.js';

/** Leaves out the runs whose branch is merged or gone. If git cannot tell, none is offered for merging. */
export async function withoutSettled(scope: Scope, status: Status): Promise<Status> {
  try {
    const ids = status.needs.filter(isRunToMerge).map(({ id }) => id);
    const unmerged = await unmergedRuns(scope, ids);
    const stands = async (need: Need): Promise<boolean> => {
      if (isRunToMerge(need)) return unmerged.includes(need.id);
      return !isRunOnBranch(need) || hasBranch(scope, need.branch);
    };
    const standing = await Promise.all(status.needs.map(stands));
    return { ...status, needs: status.needs.filter((_, at) => standing[at]) };
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    const needs = status.needs.filter((need) => !isRunToMerge(need));
    return { ...status, needs, warnings: [...status.warnings, error.message] };
  }
}
