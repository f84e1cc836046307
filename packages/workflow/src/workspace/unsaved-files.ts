import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/store';
import type { WorkingTree } from '../git/working-tree.js';

/** What `worktree_setup` made in a worktree, which nobody will miss. */
export interface SetupFiles {
  readonly names: ReadonlySet<string>;
  readonly madeAt: number;
}

export async function noteSetupFiles(tree: WorkingTree): Promise<SetupFiles> {
  await tree.snapshot();
  return { names: new Set(await tree.unsavedFiles()), madeAt: Date.now() };
}

/** What would be lost with a worktree although its last snapshot is saved. */
export async function findUnsavedFiles(
  tree: WorkingTree,
  setupFiles: SetupFiles | undefined,
): Promise<string[]> {
  return (await tree.unsavedFiles()).flatMap((name) =>
    setupFiles?.names.has(name) ? writtenSince(tree.git.cwd, name, setupFiles.madeAt) : name,
  );
}

export function moveFiles(names: readonly string[], from: string, to: string): void {
  storing(to, () => {
    for (const name of names) {
      const target = path.resolve(to, name);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.renameSync(path.resolve(from, name), target);
    }
  });
}

function writtenSince(top: string, name: string, since: number): string[] {
  const stats = fs.lstatSync(path.resolve(top, name), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats && stats.mtimeMs > since ? [name] : [];
  return fs
    .readdirSync(path.resolve(top, name))
    .flatMap((child) => writtenSince(top, path.posix.join(name, child), since));
}
