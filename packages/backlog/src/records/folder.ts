import fs from 'node:fs';
import path from 'node:path';
import { storing, type Place } from '@cli-router/core/internal';

/** Where a backlog's records are. */
export interface BacklogFolder {
  readonly id: string;
  readonly dir: string;
  /** The top of its repository. Paths in its state are relative to this. */
  readonly top: string;
}

const ROOT = path.join('.cli-router', 'backlogs');

/** Backlogs belong to the repository, from whichever of its folders they are started or sought. */
export function backlogRoot({ cwd }: Pick<Place, 'cwd'>): string {
  const start = path.resolve(cwd);
  for (let dir = start; ; dir = path.dirname(dir)) {
    if (fs.existsSync(path.join(dir, '.git'))) return path.join(dir, ROOT);
    if (dir === path.dirname(dir)) return path.join(start, ROOT);
  }
}

export function folderAt(dir: string): BacklogFolder {
  return { id: path.basename(dir), dir, top: path.resolve(dir, '..', '..', '..') };
}

/** Makes the folder that holds all backlogs, and has git ignore it. */
export function makeBacklogRoot(root: string): void {
  storing(root, () => {
    fs.mkdirSync(root, { recursive: true });
    fs.writeFileSync(path.join(root, '.gitignore'), '*\n');
  });
}
