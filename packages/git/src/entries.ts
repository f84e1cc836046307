import { join } from 'node:path';
import { terminated, withScratch } from './files.js';
import type { Git } from './git.js';
import { Known } from './known.js';
import { knownLayers, writeTree, type Change } from './snapshot.js';

export const ABSENT = '000000';
export const SUBMODULE = '160000';

/** What a tree or an index has at one path. */
export interface Entry {
  readonly path: string;
  readonly mode: string;
  readonly id: string;
}

export interface EntryChange {
  readonly path: string;
  readonly before: Entry;
  readonly after: Entry;
}

/** A file's lines added and removed, which are dashes if it is binary. */
interface CountedChange extends EntryChange {
  readonly counts: string;
}

const knownCounts = new Known<readonly CountedChange[]>();
const knownEntries = new Known<readonly EntryChange[]>();

export async function changedEntries(git: Git, change: Change): Promise<readonly EntryChange[]> {
  const ids = treesOf(change);
  if (ids[0] === ids[1]) return [];
  return knownEntries.get(ids, async () =>
    parseRaw(await git.list(diffArgs(change, '-z', '--raw'))),
  );
}

export async function countedEntries(git: Git, change: Change): Promise<readonly CountedChange[]> {
  const ids = treesOf(change);
  if (ids[0] === ids[1]) return [];
  const entries = await knownCounts.get(ids, async () => {
    const fields = await git.list(diffArgs(change, '-z', '--raw', '--numstat'));
    // Two raw fields for each file come first, and then one of counts for each.
    const counts = fields.splice((fields.length / 3) * 2);
    return parseRaw(fields).map((entry, at) => ({ ...entry, counts: counts[at] ?? '' }));
  });
  knownEntries.set(ids, entries);
  return entries;
}

/** A commit and a snapshot with the same tree share their answers, where that tree is known. */
function treesOf({ from, to }: Change): string[] {
  return [from, to].map((id) => knownLayers.peek([id])?.tree ?? id);
}

/** Each file takes two fields: `:<old mode> <new mode> <old id> <new id> <status>`, and its path. */
function parseRaw(fields: readonly string[]): EntryChange[] {
  return fields.flatMap((field, at) => {
    if (at % 2 === 1) return [];
    const path = fields[at + 1] ?? '';
    const [oldMode = '', mode = '', oldId = '', id = ''] = field.slice(1).split(' ');
    return { path, before: { path, mode: oldMode, id: oldId }, after: { path, mode, id } };
  });
}

/** Puts entries in the index that `git` uses. An absent one is taken out. */
export async function setEntries(git: Git, entries: readonly Entry[]): Promise<void> {
  if (entries.length === 0) return;
  const input = terminated(entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}`));
  await git.run(['update-index', '-z', '--index-info'], { input });
}

export async function indexEntries(git: Git, pathspecs: readonly string[] = []): Promise<Entry[]> {
  return (await git.list(['ls-files', '-z', '--stage', '--', ...pathspecs])).map((line) => {
    const [mode = '', id = ''] = line.split(' ', 2);
    return { mode, id, path: line.slice(line.indexOf('\t') + 1) };
  });
}

/** A tree with some entries put in or taken out. */
export async function editTree(git: Git, tree: string, entries: readonly Entry[]): Promise<string> {
  if (entries.length === 0) return tree;
  return withIndex(git, async (index) => {
    await index.run(['read-tree', tree]);
    await setEntries(index, entries);
    return writeTree(index);
  });
}

/** Lends git on an empty index. */
export function withIndex<Result>(git: Git, use: (index: Git) => Promise<Result>): Promise<Result> {
  return withScratch((dir) => use(onIndex(git, join(dir, 'index'))));
}

export function isFile({ mode }: Entry): boolean {
  return mode.startsWith('100');
}

export function isSubmodule({ before, after }: EntryChange): boolean {
  return before.mode === SUBMODULE && after.mode === SUBMODULE;
}

export function diffArgs({ from, to }: Change, ...flags: string[]): string[] {
  return ['diff-tree', '-r', '--ignore-submodules=none', ...flags, from, to, '--'];
}

/** Git on an index of ours. An agent's work counts even where it lies outside a sparse checkout. */
export function onIndex(git: Git, file: string): Git {
  return git.with({ GIT_INDEX_FILE: file }, ['core.sparseCheckout=false']);
}

/** A tree with other text in some of its files. Each keeps its mode, and only ordinary files change. */
export async function withFiles(
  git: Git,
  tree: string,
  texts: ReadonlyMap<string, string>,
): Promise<string> {
  if (texts.size === 0) return tree;
  const blobs = new Map<string, string>();
  for (const input of new Set(texts.values()))
    blobs.set(input, await git.run(['hash-object', '-w', '--stdin'], { input }));
  return withIndex(git, async (index) => {
    await index.run(['read-tree', tree]);
    const entries = (await indexEntries(index)).filter(isFile).flatMap((entry) => {
      const text = texts.get(entry.path);
      return text === undefined ? [] : { ...entry, id: blobs.get(text) ?? entry.id };
    });
    await setEntries(index, entries);
    return writeTree(index);
  });
}
