// A tree is not all that a checkout holds: filters and line-ending rules drop bytes on the way in,
// and a submodule's edits are not in it. Where any of those are in play, a snapshot is a commit of
// the tree, whose parent has the files exactly. Elsewhere it is the tree. Git takes either for a tree.
import { RouterError } from '@cli-router/core/internal';
import type { Git } from './git.js';
import { Known } from './known.js';

export const SNAPSHOT_MESSAGE = 'A snapshot, with its exact bytes in the parent';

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

export const knownLayers = new Known<Layers>();

/** The layers of each of some snapshots, trees or commits. */
export async function layersOf<const Ids extends readonly string[]>(
  git: Git,
  ids: Ids,
): Promise<{ [At in keyof Ids]: Layers }> {
  const layers = ids.map((id) => knownLayers.get([id], () => readLayers(git, id)));
  return (await Promise.all(layers)) as { [At in keyof Ids]: Layers };
}

/** Whether it is an ordinary commit, and not a tree or a snapshot. */
export async function isCommit(git: Git, id: string): Promise<boolean> {
  const [{ committed = false }] = await layersOf(git, [id]);
  return committed;
}

/** The tree of a commit or a snapshot, as it would be committed. */
export async function treeOf(git: Git, id: string): Promise<string> {
  const [{ tree }] = await layersOf(git, [id]);
  return tree;
}

/** Writes the tree of the index that `git` uses. */
export async function writeTree(index: Git): Promise<string> {
  const tree = await index.run(['write-tree']);
  knownLayers.set([tree], { tree, exact: undefined });
  return tree;
}

async function readLayers(git: Git, id: string): Promise<Layers> {
  const object = await git.run(['cat-file', '--batch'], { input: `${id}^{}\n` });
  const [, own, type, first] = /^(\w+) (tree|commit) \d+\n(?:tree (\w+))?/.exec(object) ?? [];
  const tree = type === 'commit' ? first : own;
  if (tree === undefined) throw new RouterError('git', `Git no longer has the snapshot ${id}.`);
  if (type === 'tree') return { tree, exact: undefined };
  if (!object.endsWith(`\n\n${SNAPSHOT_MESSAGE}\n`))
    return { tree, exact: undefined, committed: true };
  return { tree, exact: await treeOf(git, `${id}^`) };
}

export function exactOf({ tree, exact }: Layers): string {
  return exact ?? tree;
}

/** Whether a change between these must be made in their exact bytes, with no conversion. */
export function needsExact(...sides: readonly Layers[]): boolean {
  return sides.some((side) => side.exact !== undefined) && !sides.some((side) => side.committed);
}
