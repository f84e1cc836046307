import type { Git } from './git.js';

export interface Untracked {
  /** The files that git neither tracks nor ignores, all of which a snapshot stores. */
  readonly count: number;
  /** The untracked folder that has the most of them, from the top and ending in a slash. */
  readonly largest: { readonly folder: string; readonly count: number } | undefined;
}

/** `undefined` if there are fewer than `atLeast`. */
export async function countUntracked(git: Git, atLeast: number): Promise<Untracked | undefined> {
  const args = ['ls-files', '-z', '--others', '--exclude-standard'];
  const files = await git.list(args);
  if (files.length < atLeast) return undefined;
  const roots = new Set(await git.list([...args, '--directory']));
  const counts = new Map<string, number>();
  for (const file of files) {
    const folders = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
    const folder = folders.find((name) => roots.has(name)) ?? folders.at(-1);
    if (folder !== undefined) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  const [largest] = [...counts].sort((a, b) => b[1] - a[1]);
  return { count: files.length, largest: largest && { folder: largest[0], count: largest[1] } };
}
