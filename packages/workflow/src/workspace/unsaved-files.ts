import path from 'node:path';
import { filesUnder, move, statOf, unprotect, type WorkingTree } from '@cli-router/git/internal';
import { storing } from '@cli-router/store/internal';

/** What the set-up made or copied in a worktree, which nobody will miss. */
export interface SetupFiles {
  readonly names: ReadonlySet<string>;
  readonly madeAt: number;
}

export async function noteSetupFiles(tree: WorkingTree): Promise<SetupFiles> {
  await tree.snapshot();
  return { names: new Set(await tree.unsavedFiles()), madeAt: Date.now() + 1 };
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
    unprotect(from);
    for (const name of names) move(path.resolve(from, name), path.resolve(to, name));
  });
}

function writtenSince(top: string, name: string, since: number): string[] {
  return filesUnder(top, name).filter((file) => (statOf(top, file)?.mtimeMs ?? 0) > since);
}
