import type { Place } from '@cli-router/core/internal';
import { branchTip } from '@cli-router/git/internal';
import { withRepository } from './with-repository.js';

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
