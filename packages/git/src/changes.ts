// Work on git's objects alone: nothing here touches a file, an index or a ref of the user's.
import { joinLayers } from './commits.js';
import {
  ABSENT,
  changedEntries,
  countedEntries,
  editTree,
  isSubmodule,
  type EntryChange,
} from './entries.js';
import { BIG_FILE_BYTES, type Git } from './git.js';
import { listAbout } from './known.js';
import { exactOf, layersOf, type Change } from './snapshot.js';

export interface ChangedFile {
  /** From the top of the repository. A renamed file is one deleted and one added. */
  readonly path: string;
  readonly status: 'added' | 'modified' | 'deleted';
  readonly insertions: number;
  readonly deletions: number;
  /** A binary file has no lines to count. */
  readonly binary: boolean;
}

export interface ChangeSummary {
  readonly files: string[];
  readonly insertions: number;
  readonly deletions: number;
}

/** The files of a change as git would commit it, and the submodules with edits inside. */
export async function changedFiles(git: Git, change: Change): Promise<ChangedFile[]> {
  if (change.from === change.to) return [];
  const submodules = await changedSubmodules(git, change);
  const entries = await countedEntries(git, change);
  const files = entries.map((entry) => describe(entry, entry.counts));
  const unlisted = submodules.filter((entry) => !files.some((file) => file.path === entry.path));
  return [...files, ...unlisted.map((entry) => describe(entry))];
}

export async function changedPaths(git: Git, change: Change): Promise<string[]> {
  if (change.from === change.to) return [];
  const submodules = await changedSubmodules(git, change);
  const entries = [...(await changedEntries(git, change)), ...submodules];
  return [...new Set(entries.map((entry) => entry.path))];
}

export async function summarise(git: Git, change: Change): Promise<ChangeSummary> {
  const files = await changedFiles(git, change);
  return {
    files: files.map((file) => file.path),
    insertions: files.reduce((sum, file) => sum + file.insertions, 0),
    deletions: files.reduce((sum, file) => sum + file.deletions, 0),
  };
}

/** The submodules whose commit or files differ. */
export async function changedSubmodules(git: Git, change: Change): Promise<EntryChange[]> {
  const [from, to] = await layersOf(git, [change.from, change.to]);
  if (from.exact === undefined && to.exact === undefined) return [];
  return (await changedEntries(git, { from: exactOf(from), to: exactOf(to) })).filter(isSubmodule);
}

/** A change less its part in some files, each named from the top. */
export async function without(git: Git, change: Change, files: Iterable<string>): Promise<Change> {
  const names = new Set(files);
  if (names.size === 0 || change.from === change.to) return change;
  const [from, to] = await layersOf(git, [change.from, change.to]);
  const [tree, exact] = await Promise.all([
    putBack(git, { from: from.tree, to: to.tree }, names),
    to.exact && putBack(git, { from: exactOf(from), to: to.exact }, names),
  ]);
  return { from: change.from, to: await joinLayers(git, { tree, exact }) };
}

/** A change's part in some files alone. */
export async function only(git: Git, change: Change, files: readonly string[]): Promise<Change> {
  return { from: (await without(git, change, files)).to, to: change.to };
}

/** The change that takes this one back. */
export function reversed({ from, to }: Change): Change {
  return { from: to, to: from };
}

/** A file's size in a snapshot, tree or commit; `undefined` if it has no such file. */
export async function sizeAt(git: Git, id: string, file: string): Promise<number | undefined> {
  return (await blobAt(git, id, file))?.size;
}

/** A file's content there; `undefined` if it has no such file, or one of more than `mostBytes`. */
export async function readFileAt(
  git: Git,
  id: string,
  file: string,
  mostBytes = BIG_FILE_BYTES,
): Promise<Buffer | undefined> {
  const blob = await blobAt(git, id, file);
  if (!blob || blob.size > mostBytes) return undefined;
  return (await git.capture(['cat-file', 'blob', blob.id])).stdout;
}

async function blobAt(
  git: Git,
  id: string,
  file: string,
): Promise<{ id: string; size: number } | undefined> {
  const args = ['ls-tree', '-z', '--long', '--full-tree', id, '--', `:(literal)${file}`];
  const [entry] = await listAbout(git, [id], args);
  const [, type, blob = '', size] = entry?.split(/\s+/) ?? [];
  return type === 'blob' ? { id: blob, size: Number(size) } : undefined;
}

async function putBack(git: Git, change: Change, names: ReadonlySet<string>): Promise<string> {
  const entries = (await changedEntries(git, change)).filter((entry) => names.has(entry.path));
  const old = entries.map(({ before }) => before);
  return editTree(git, change.to, old);
}

function describe({ path, before, after }: EntryChange, counts = ''): ChangedFile {
  const [insertions, deletions] = counts.split('\t');
  return {
    path,
    status: before.mode === ABSENT ? 'added' : after.mode === ABSENT ? 'deleted' : 'modified',
    insertions: Number(insertions) || 0,
    deletions: Number(deletions) || 0,
    binary: insertions === '-',
  };
}
