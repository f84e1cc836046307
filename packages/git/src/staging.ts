// Git writes a file by deleting it first, so a full disk leaves a stump. We write every new file
// beside the checkout's own, where a failure harms nothing, and then only rename.
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, storing } from '@cli-router/core/internal';
import { namesIn, occupant, removeFolder, statOf } from './files.js';
import { diskPath } from './names.js';
import { swapFiles } from './swap-files.js';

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
      this.#write('.gitignore', '*\n');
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
    this.#write(PLAN, JSON.stringify(plan));
    carryOut(this.#top, this.#dir, plan);
  }

  remove(): void {
    // The plan goes first, or a kill could leave one that was undone to be carried out.
    fs.rmSync(path.join(this.#dir, PLAN), { force: true });
    removeFolder(this.#dir);
  }

  #write(name: string, text: string): void {
    const file = path.join(this.#dir, name);
    storing(this.#top, () => {
      fs.writeFileSync(`${file}.new`, text);
      fs.renameSync(`${file}.new`, file);
    });
  }
}

/** Finishes what a killed process had begun to rename, but for the files edited since. */
export function finishCutOffWrites(top: string): void {
  for (const name of namesIn(top).filter((entry) => entry.startsWith(PREFIX))) {
    if (isAlive(Number.parseInt(name.slice(PREFIX.length)))) continue;
    const dir = path.join(top, name);
    const text = statOf(dir, PLAN) ? fs.readFileSync(diskPath(dir, PLAN), 'utf8') : '[]';
    const left = (JSON.parse(text) as Planned[]).filter(
      ({ file, stamp, deleted }) =>
        // A plan that came with a cloned repository must not reach outside it.
        !file.split(/[/\\]/).some((part) => ['..', '.git'].includes(part.toLowerCase())) &&
        stampOf(top, file) === stamp &&
        (deleted || statOf(dir, 'new', file)),
    );
    carryOut(top, dir, left);
    removeFolder(dir);
  }
}

function carryOut(top: string, dir: string, plan: readonly Planned[]): void {
  const named = (deleted: boolean): string[] =>
    plan.filter((entry) => entry.deleted === deleted).map((entry) => entry.file);
  const [staged, aside] = [path.join(dir, 'new'), path.join(dir, `old-${process.pid}`)];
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
