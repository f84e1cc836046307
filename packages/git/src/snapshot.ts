// A tree is not all that a checkout holds: filters and line-ending rules drop bytes on the way in,
// and a submodule's edits are not in it. Where any of those are in play, a snapshot is a commit of
// the tree, whose parent has the files exactly. Elsewhere it is the tree. Git takes either for a tree.
import { RouterError } from '@cli-router/core/internal';
import { commitTree, FIXED_IDENTITY, treeOf } from './commits.js';
import { OBJECT_ID } from './files.js';
import type { Git } from './git.js';

const MESSAGE = 'A snapshot, with its exact bytes in the parent';

const MOST_ANSWERS = 32;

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

const knownLayers = remembering<Layers>();

export async function joinLayers(git: Git, { tree, exact }: Layers): Promise<string> {
  const identity = FIXED_IDENTITY;
  const parent = exact && (await commitTree(git, exact, { identity }));
  const id = parent ? await commitTree(git, tree, { parent, message: MESSAGE, identity }) : tree;
  await knownLayers([id], () => Promise.resolve({ tree, exact }));
  return id;
}

/** The layers of each of some snapshots, trees or commits. */
export async function layersOf<const Ids extends readonly string[]>(
  git: Git,
  ids: Ids,
): Promise<{ [At in keyof Ids]: Layers }> {
  const layers = ids.map((id) => knownLayers([id], () => readLayers(git, id)));
  return (await Promise.all(layers)) as { [At in keyof Ids]: Layers };
}

/** Whether it is an ordinary commit, and not a tree or a snapshot. */
export async function isCommit(git: Git, id: string): Promise<boolean> {
  const [{ committed = false }] = await layersOf(git, [id]);
  return committed;
}

async function readLayers(git: Git, id: string): Promise<Layers> {
  const input = `${id}^{tree}\n${id}\n`;
  const [first = '', own] = (await git.run(['cat-file', '--batch-check'], { input })).split('\n');
  const [tree = '', type] = first.split(' ');
  if (type !== 'tree') throw new RouterError('git', `Git no longer has the snapshot ${id}.`);
  const isCommitObject = own?.includes(' commit ') === true;
  const commit = isCommitObject ? await git.run(['cat-file', 'commit', id]) : '';
  const exact = commit.endsWith(`\n\n${MESSAGE}`) ? await treeOf(git, `${id}^`) : undefined;
  return { tree, exact, committed: isCommitObject && exact === undefined };
}

export function exactOf({ tree, exact }: Layers): string {
  return exact ?? tree;
}

/** Whether a change between these must be made in their exact bytes, with no conversion. */
export function needsExact(...sides: readonly Layers[]): boolean {
  return sides.some((side) => side.exact !== undefined) && !sides.some((side) => side.committed);
}

/**
 * Spares asking git the same about the same objects, which never change. Names such as `HEAD` do,
 * and are always asked about.
 */
export function remembering<Answer>(): (
  ids: readonly string[],
  ask: () => Promise<Answer>,
) => Promise<Answer> {
  const answers = new Map<string, Answer>();
  return async (ids, ask) => {
    if (!ids.every((id) => OBJECT_ID.test(id))) return ask();
    const key = ids.join();
    const answer = answers.get(key) ?? (await ask());
    answers.delete(key);
    answers.set(key, answer);
    const [oldest = key] = answers.keys();
    if (answers.size > MOST_ANSWERS) answers.delete(oldest);
    return answer;
  };
}
