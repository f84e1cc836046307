// Git writes a file by deleting it first, so a full disk leaves a stump. We write every new file
// beside the checkout's own, where a failure harms nothing, and then only rename.
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, storing } from '@cli-router/core/internal';
import {
  diskPath,
  move,
  namesIn,
  occupant,
  removeEmptyFolders,
  removeFolder,
  statOf,
  writeByRename,
} from './files.js';

const PREFIX = '.cli-router-staging-';
const PLAN = 'plan.json';

/** A file to replace, or to delete if no new one is staged, and how it looked at the time. */
interface Planned {
  readonly file: string;
  readonly stamp: string;
  readonly deleted: boolean;
}

/** The new files of one merge or restore. It lies in the checkout so as to be on the same disk. */
export class Staging {
  readonly #top: string;
  readonly #dir: string;

  constructor(top: string) {
    this.#top = top;
    this.#dir = storing(top, () => fs.mkdtempSync(path.join(top, `${PREFIX}${process.pid}-`)));
    try {
      writeByRename(path.join(this.#dir, '.gitignore'), '*\n');
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  /** Where to put the new files of the repository at `prefix`. */
  folder(prefix: string): string {
    return path.join(this.#dir, 'new', prefix);
  }

  /** Replaces these files with the staged ones, and deletes those that have none. */
  commit(files: readonly string[]): void {
    const staged = this.folder('');
    const plan = files.map((file): Planned => {
      // A folder with files in it is on the way to others; an empty one is a submodule's.
      const isFolder = statOf(staged, file)?.isDirectory() && namesIn(staged, file).length > 0;
      const deleted = occupant(staged, file) !== file || isFolder === true;
      return { file, deleted, stamp: stampOf(this.#top, file) };
    });
    writeByRename(path.join(this.#dir, PLAN), JSON.stringify(plan));
    carryOut(this.#top, this.#dir, plan);
  }

  remove(): void {
    // The plan goes first, or a kill could leave one that was undone to be carried out.
    fs.rmSync(path.join(this.#dir, PLAN), { force: true });
    removeFolder(this.#dir);
  }
}

/** Finishes what a killed process had begun to rename, but for the files edited since. */
export function finishCutOffWrites(top: string): void {
  for (const name of namesIn(top).filter((entry) => entry.startsWith(PREFIX))) {
    if (isAlive(Number.parseInt(name.slice(PREFIX.length)))) continue;
    const dir = path.join(top, name);
    // An agent or a cloned repository may have made the folder, with links to any file of the user's.
    const isInside = (file: string): boolean =>
      occupant(top, `${name}/${file}`) === `${name}/${file}`;
    const plan = isInside(PLAN) && statOf(dir, PLAN)?.isFile() ? readPlan(dir) : [];
    const left = plan.filter(
      ({ file, stamp, deleted }) =>
        !file.split(/[/\\]/).some((part) => ['..', '.git'].includes(part.toLowerCase())) &&
        stampOf(top, file) === stamp &&
        (deleted || isInside(`new/${file}`)),
    );
    if (left.length > 0) carryOut(top, dir, left);
    removeFolder(dir);
  }
}

/** Ours is written whole, by a rename. Anything else under its name plans nothing. */
function readPlan(dir: string): Planned[] {
  try {
    const plan = JSON.parse(fs.readFileSync(diskPath(dir, PLAN), 'utf8')) as Partial<Planned>[];
    return plan.filter((entry): entry is Planned => typeof entry.file === 'string');
  } catch {
    return [];
  }
}

function carryOut(top: string, dir: string, plan: readonly Planned[]): void {
  const named = (deleted: boolean): string[] =>
    plan.filter((entry) => entry.deleted === deleted).map((entry) => entry.file);
  const staged = path.join(dir, 'new');
  const aside = storing(dir, () => fs.mkdtempSync(path.join(dir, 'old-')));
  swapFiles({ top, staged, aside }, { deleted: named(true), written: named(false) });
}

function stampOf(top: string, file: string): string {
  const stats = occupant(top, file) === file ? statOf(top, file) : undefined;
  return stats && !stats.isDirectory() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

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
    const source = path.join(staged, file);
    const target = path.join(top, file);
    const taken = occupant(top, file);
    const old = taken === file ? statOf(target) : undefined;
    const fresh = statOf(source);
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
