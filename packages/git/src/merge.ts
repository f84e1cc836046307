import { changedPaths, without } from './changes.js';
import { commitTree, headOf, joinLayers } from './commits.js';
import { changedEntries, SUBMODULE } from './entries.js';
import { decodeFields } from './files.js';
import type { Git } from './git.js';
import { exactOf, layersOf, needsExact, type Change, type Layers } from './snapshot.js';

export type Merged = { readonly tree: string } | { readonly clashes: string[] };

/** Applies a change to a tree or a commit with git's own three-way merge, renames and all. */
export async function mergeChange(git: Git, change: Change, onto: string): Promise<Merged> {
  const [from, to, target] = await layersOf(git, [change.from, change.to, onto]);
  return mergeTrees(git, { from: from.tree, to: to.tree }, target.tree);
}

/** Like `mergeChange` among snapshots, and gives one: the bytes that git would drop are merged too. */
export async function mergeSnapshots(git: Git, change: Change, onto: string): Promise<Merged> {
  if (change.from === onto) return { tree: change.to };
  const merged = await mergeLayers(git, ...(await layersOf(git, [change.from, change.to, onto])));
  return 'clashes' in merged ? merged : { tree: await joinLayers(git, merged) };
}

export async function mergeLayers(
  git: Git,
  from: Layers,
  to: Layers,
  onto: Layers,
): Promise<Layers | { readonly clashes: string[] }> {
  const merged = await mergeTrees(git, { from: from.tree, to: to.tree }, onto.tree);
  if ('clashes' in merged) return merged;
  if (!needsExact(from, to)) return { tree: merged.tree, exact: undefined };
  const exact = await mergeTrees(git, { from: exactOf(from), to: exactOf(to) }, exactOf(onto));
  return 'clashes' in exact ? exact : { tree: merged.tree, exact: exact.tree };
}

async function mergeTrees(git: Git, { from, to }: Change, onto: string): Promise<Merged> {
  if (from === onto || to === onto) return { tree: to };
  if (from === to) return { tree: onto };
  const parent = await commitTree(git, from);
  const sides = await Promise.all([onto, to].map((tree) => commitTree(git, tree, { parent })));
  const args = ['merge-tree', '--write-tree', '--name-only', '-z', ...sides];
  const { exitCode, stdout } = await git.capture(args, { accept: [1] });
  // After the tree, a clash prints its files, an empty field, then messages.
  const [tree = '', ...rest] = decodeFields(stdout);
  if (exitCode === 0) return { tree };
  const clashes = rest.slice(0, rest.indexOf('')).map((file) => file.replace(/~[\da-f]{40,}$/, ''));
  return { clashes: clashes.length > 0 ? clashes : await changedPaths(git, { from, to }) };
}

/** The files of a change whose part in it a snapshot lacks. Edits made on top of it do not count. */
export async function missingFiles(git: Git, change: Change, now: string): Promise<string[]> {
  const merged = await mergeChange(git, change, now);
  if ('tree' in merged) {
    const entries = await changedEntries(git, { from: now, to: merged.tree });
    // A merge moves no submodule's HEAD, so its entry says nothing of the edits inside.
    return entries.filter(({ after }) => after.mode !== SUBMODULE).map((entry) => entry.path);
  }
  // A clash is a later edit of the same lines, unless the file is just as a commit has it.
  const head = await headOf(git);
  const edited = head && new Set(await changedPaths(git, { from: head, to: now }));
  const replaced = merged.clashes.filter((file) => edited && !edited.has(file));
  const rest = await without(git, change, merged.clashes);
  return rest.to === change.to ? replaced : [...replaced, ...(await missingFiles(git, rest, now))];
}
