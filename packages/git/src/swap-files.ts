import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import { move, namesIn, occupant, statOf } from './files.js';
import { diskPath } from './names.js';

interface Folders {
  readonly top: string;
  /** Has the new files, under the same names. */
  readonly staged: string;
  /** Takes the old ones until all is done. */
  readonly aside: string;
}

/** Deletes some files and replaces others, each atomically. If one fails, all are put back. */
export function swapFiles(
  { top, staged, aside }: Folders,
  { deleted, written }: { readonly deleted: string[]; readonly written: string[] },
): void {
  const undo: (() => void)[] = [];
  const spare = (): string => path.join(aside, String(undo.length));
  const shift = (from: string, to: string): void => {
    move(from, to);
    undo.push(() => move(to, from));
  };

  const replace = (file: string): void => {
    const [source, target] = [path.join(staged, file), path.join(top, file)];
    const taken = occupant(top, file);
    const [old, fresh] = [taken === file ? statOf(target) : undefined, statOf(source)];
    if (old?.isDirectory() && fresh?.isDirectory()) return;
    if (!old?.isFile() || !fresh?.isFile()) {
      if (taken !== undefined) shift(path.join(top, taken), spare());
      shift(source, target);
      return;
    }
    fs.chmodSync(diskPath(source), keptMode(old.mode, fresh.mode));
    const copy = spare();
    keepCopy(target, copy);
    undo.push(() => move(copy, target));
    move(source, target);
  };

  try {
    storing(aside, () => fs.mkdirSync(aside, { recursive: true }));
    // Never through a link, which may lead out of the checkout.
    for (const file of deleted.filter((name) => occupant(top, name) === name))
      storing(file, () => shift(path.join(top, file), spare()));
    for (const file of written) storing(file, () => replace(file));
  } catch (error) {
    for (const step of undo.reverse()) {
      try {
        step();
      } catch {
        // The others can still be put back, and the first error is the one to report.
      }
    }
    removeEmptyFolders(top, written);
    throw error;
  }
  removeEmptyFolders(top, deleted);
}

/** Git knows only whether a file is executable, so a private file would come back readable to all. */
function keptMode(old: number, fresh: number): number {
  if (((old ^ fresh) & 0o100) === 0) return old & 0o777;
  return (fresh & 0o100 ? old | ((old & 0o444) >> 2) : old & ~0o111) & 0o777;
}

function keepCopy(file: string, copy: string): void {
  try {
    fs.linkSync(diskPath(file), copy);
  } catch {
    // Some disks have no hard links.
    fs.copyFileSync(diskPath(file), copy);
  }
}

/** As git does, but never the folder that the process stands in. */
function removeEmptyFolders(top: string, files: readonly string[]): void {
  const here = fs.statSync('.').ino;
  for (let dir of new Set(files.map((file) => path.posix.dirname(file)))) {
    for (; dir !== '.' && occupant(top, dir) === dir; dir = path.posix.dirname(dir)) {
      const stats = statOf(top, dir);
      if (!stats?.isDirectory() || stats.ino === here || namesIn(top, dir).length > 0) break;
      try {
        fs.rmdirSync(diskPath(top, dir));
      } catch {
        break;
      }
    }
  }
}
