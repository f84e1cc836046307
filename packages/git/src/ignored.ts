import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import { changedFiles, readFileAt, reversed, without } from './changes.js';
import { diskPath, foldersOf, terminated, withScratch } from './files.js';
import type { Git } from './git.js';
import type { Change } from './snapshot.js';

/** Those of some files that git would ignore by the `.gitignore` files of a snapshot. */
async function ignoredAt(git: Git, id: string, files: readonly string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const [names, gitDir] = await Promise.all([
    git.list(['ls-tree', '-r', '-z', '--name-only', '--full-tree', id]),
    git.gitDir(),
  ]);
  return withScratch(async (dir) => {
    for (const name of names.filter(isIgnoreFile)) {
      const rules = (await readFileAt(git, id, name)) ?? '';
      storing(dir, () => {
        fs.mkdirSync(diskPath(dir, path.dirname(name)), { recursive: true });
        fs.writeFileSync(diskPath(dir, name), rules);
      });
    }
    // With the dot, a name that starts with a colon is no pathspec magic.
    const input = terminated(files.map((file) => `./${file}`));
    const args = ['check-ignore', '--no-index', '-z', '--stdin'];
    return (await git.in(dir, gitDir).list(args, { input, accept: [1] })).map((file) =>
      file.slice(2),
    );
  });
}

/**
 * The change that takes this one back. Files that only look new, because it took them out of
 * `.gitignore`, are the user's and stay.
 */
export async function takingBack(git: Git, change: Change): Promise<Change> {
  const files = await changedFiles(git, change);
  if (!files.some((file) => isIgnoreFile(file.path))) return reversed(change);
  const added = files.flatMap((file) => (file.status === 'added' ? file.path : []));
  return reversed(await without(git, change, await ignoredAt(git, change.from, added)));
}

function isIgnoreFile(file: string): boolean {
  return path.posix.basename(file) === '.gitignore';
}

interface Untracked {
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
    const folders = foldersOf(file);
    const folder = folders.find((name) => roots.has(name)) ?? folders.at(-1);
    if (folder !== undefined) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  const [largest] = [...counts].sort((a, b) => b[1] - a[1]);
  return { count: files.length, largest: largest && { folder: largest[0], count: largest[1] } };
}
