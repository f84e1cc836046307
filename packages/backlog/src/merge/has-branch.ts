import type { Place } from '@cli-router/core';
import { branchTip } from '@cli-router/git';
import { withRepository } from './with-repository.js';

/** @throws {RouterError} outside a repository. */
export function hasBranch(place: Place, name: string): Promise<boolean> {
  return withRepository(place, async ({ git }) => (await branchTip(git, name)) !== undefined);
}
