// A tree is not all that a checkout holds: filters and line-ending rules drop bytes on the way in,
// and a submodule's edits are not in it. Where any of those are in play, a snapshot is a commit of
// the tree, whose parent has the files exactly. Elsewhere it is the tree. Git takes either for a tree.
import { RouterError } from '@cli-router/core';
import { commitTree, FIXED_IDENTITY, treeOf } from './commits.js';
import type { Git } from './git.js';

const MESSAGE = 'A snapshot, with its exact bytes in the parent';

/** Two snapshots, trees or commits. */
export interface Change {
  readonly from: string;
  readonly to: string;
}

export interface Layers {
  /** As git would commit the files. */
  readonly tree: string;
  /** As the files are on disk; `undefined` if that is all in `tree`, or is not known. */
  readonly exact: string | undefined;
  /** An ordinary commit says nothing of the bytes on disk; a snapshot without `exact` has them all. */
  readonly committed?: boolean;
}

export async function joinLayers(git: Git, { tree, exact }: Layers): Promise<string> {
  if (exact === undefined) return tree;
  const identity = FIXED_IDENTITY;
  const parent = await commitTree(git, exact, { identity });
  return commitTree(git, tree, { parent, message: MESSAGE, identity });
}

/** The layers of each of some snapshots, trees or commits. */
export async function layersOf<const Ids extends readonly string[]>(
  git: Git,
  ids: Ids,
): Promise<{ [At in keyof Ids]: Layers }> {
  const input = ids.map((id) => `${id}^{tree}\n${id}\n`).join('');
  const lines = (await git.run(['cat-file', '--batch-check'], { input })).split('\n');
  const layers = ids.map(async (id, at): Promise<Layers> => {
    const [tree = '', type] = lines[2 * at]?.split(' ') ?? [];
    if (type !== 'tree') throw new RouterError('git', `Git no longer has the snapshot ${id}.`);
    const isCommit = lines[2 * at + 1]?.includes(' commit ');
    const commit = isCommit ? await git.run(['cat-file', 'commit', id]) : '';
    const exact = commit.endsWith(`\n\n${MESSAGE}`) ? await treeOf(git, `${id}^`) : undefined;
    return { tree, exact, committed: isCommit === true && exact === undefined };
  });
  return (await Promise.all(layers)) as { [At in keyof Ids]: Layers };
}

export function exactOf({ tree, exact }: Layers): string {
  return exact ?? tree;
}

/** Whether a change between these must be made in their exact bytes, with no conversion. */
export function needsExact(...sides: readonly Layers[]): boolean {
  return sides.some((side) => side.exact !== undefined) && !sides.some((side) => side.committed);
}
