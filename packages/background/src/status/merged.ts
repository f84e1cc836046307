import { unmergedRuns } from '@cli-router/backlog';
import { RouterError } from '@cli-router/core';
import type { Scope } from '../work.js';
import { isRunToMerge } from './needs.js';
import type { Status } from './read.js';

/** Leaves out the runs whose branch is merged or gone, or all that have one if git cannot tell. */
export async function withoutMerged(scope: Scope, status: Status): Promise<Status> {
  const warnings = [...status.warnings];
  const ids = status.needs.filter(isRunToMerge).map(({ id }) => id);
  const unmerged = await unmergedRuns(scope, ids).catch((error: unknown): string[] => {
    if (!(error instanceof RouterError)) throw error;
    warnings.push(error.message);
    return [];
  });
  const needs = status.needs.filter((need) => !isRunToMerge(need) || unmerged.includes(need.id));
  return { ...status, needs, warnings };
}
