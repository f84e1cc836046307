import fs from 'node:fs';
import path from 'node:path';
import { codeOf, RouterError } from '@cli-router/core';
import { storing, type ChangeSummary } from '@cli-router/store';
import { Queue } from '../run/queue.js';
import type { Git, GitOptions } from './git.js';
import { changedPaths, excluding, mergeChange, summarise, type Change } from './trees.js';

/** A moment in the life of a working tree. */
export interface Mark {
  readonly tree: string;
  /** How many files the router itself had written by then. */
  readonly landed: number;
}

export interface Visibility {
  /** Files to include even if git ignores them, from the top. */
  readonly always: readonly string[];
  readonly never: readonly string[];
}

/** The files of one checkout, read and changed through an index of our own, never the user's. */
export class WorkingTree {
  readonly git: Git;
  readonly #index: string;
  readonly #visibility: Visibility;
  readonly #queue = new Queue();
  readonly #landed: string[] = [];
  #seeded = false;

  constructor(git: Git, index: string, visibility: Visibility) {
    this.git = git;
    this.#index = index;
    this.#visibility = visibility;
  }

  /** The files as they stand, uncommitted and untracked ones included, as a git tree. */
  snapshot(): Promise<string> {
    return this.#queue.run(() => this.#snapshot());
  }

  mark(): Promise<Mark> {
    return this.#queue.run(async () => ({
      tree: await this.#snapshot(),
      landed: this.#landed.length,
    }));
  }

  /** What changed since a mark, less what the router itself wrote for other stages. */
  async changesSince(before: Mark): Promise<{ change: Change; summary: ChangeSummary }> {
    const now = await this.mark();
    const change = {
      from: before.tree,
      to: now.tree,
      except: this.#landed.slice(before.landed, now.landed),
    };
    return { change, summary: await summarise(this.git, change) };
  }

  /** Lets the router write a file of its own between snapshots. */
  write(file: string | undefined, write: () => void): Promise<void> {
    return this.#queue.run(() => {
      write();
      if (file !== undefined) this.#landed.push(file);
    });
  }

  /** Applies a change whole, or not at all and returns the files that clash. */
  apply(change: Change): Promise<string[]> {
    return this.#queue.run(async () => {
      const from = await this.#snapshot();
      const merged = await mergeChange(this.git, change, from);
      if ('clashes' in merged) return merged.clashes;
      if (merged.tree === from) return [];
      const step = { from, to: merged.tree };
      const [all, added, deleted] = await Promise.all([
        changedPaths(this.git, step),
        changedPaths(this.git, step, 'A'),
        changedPaths(this.git, step, 'D'),
      ]);
      const ignored = added.filter((file) => this.#isInTheWay(file, deleted));
      if (ignored.length > 0) return ignored;
      // Git checks every file against the snapshot before it writes one.
      await this.#run(['read-tree', '-m', '-u', '--no-recurse-submodules', from, merged.tree]);
      for (const file of all) this.#landed.push(file);
      return [];
    });
  }

  /** Goes back to the tree that stood at the time `since`, from the last snapshot. */
  restore(tree: string, since: number): Promise<void> {
    return this.#queue.run(async () => {
      const added = await changedPaths(
        this.git,
        { from: tree, to: await this.#run(['write-tree']) },
        'A',
      );
      // A file only looks new if the agent took it out of .gitignore; it is the user's, and stays.
      const older = added.filter((file) => {
        const stats = fs.lstatSync(path.join(this.git.cwd, file), { throwIfNoEntry: false });
        return stats !== undefined && (stats.birthtimeMs || stats.ctimeMs) < since;
      });
      await this.#run(['update-index', '--force-remove', '-z', '--stdin'], {
        input: older.map((file) => `${file}\0`).join(''),
      });
      await this.#run(['read-tree', '--reset', '-u', '--no-recurse-submodules', tree]);
    });
  }

  /** What the last snapshot could not hold: ignored files, and repositories inside this one. */
  async strays(): Promise<string[]> {
    const options = { env: { GIT_INDEX_FILE: this.#index } };
    const [others, entries] = await Promise.all([
      this.git.list(['ls-files', '-z', '--others', '--directory', '--no-empty-directory'], options),
      this.git.list(['ls-files', '-z', '--stage'], options),
    ]);
    const nested = entries
      .filter((entry) => entry.startsWith('160000'))
      .map((entry) => entry.slice(entry.indexOf('\t') + 1))
      .filter((dir) => fs.existsSync(path.join(this.git.cwd, dir, '.git')));
    return [...others, ...nested];
  }

  async #snapshot(): Promise<string> {
    if (!this.#seeded) await this.#seed();
    const { always, never } = this.#visibility;
    // Exit 1 means that something was passed over, such as a nested repository with no commit.
    await this.#run(['add', '--all', '--ignore-errors', '--', '.', ...never.map(excluding)], {
      accept: [1],
    });
    const forced = always.filter((file) => fs.existsSync(path.join(this.git.cwd, file)));
    if (forced.length > 0) {
      // A path behind a link cannot be added, and needs no adding.
      await this.#run(['add', '--force', '--', ...forced.map((file) => `:(literal)${file}`)], {
        accept: [1, 128],
      });
    }
    return this.#run(['write-tree']);
  }

  /** Starting from the real index keeps files that are tracked though ignored, and spares hashing. */
  async #seed(): Promise<void> {
    const [top = '', index = ''] = (
      await this.git.run(['rev-parse', '--show-cdup', '--git-path', 'index'])
    ).split('\n');
    // Without its `.git` file, a worktree would pass for part of the user's checkout around it.
    if (top !== '') throw new RouterError('git', `${this.git.cwd} is no longer a git worktree`);
    const real = path.resolve(this.git.cwd, index);
    storing(this.#index, () => {
      const stats = fs.statSync(real, { throwIfNoEntry: false });
      if (!stats) return;
      fs.copyFileSync(real, this.#index);
      // Git trusts an entry only if it is older than its index, so the copy must not look newer.
      fs.utimesSync(this.#index, stats.atime, Math.floor(stats.mtimeMs / 1000));
    });
    this.#seeded = true;
  }

  /** Git would overwrite an ignored file without a word. */
  #isInTheWay(file: string, deleted: readonly string[]): boolean {
    const folded = `${file.toLowerCase()}/`;
    const makesRoom = (gone: string): boolean => {
      const other = `${gone.toLowerCase()}/`;
      return other.startsWith(folded) || folded.startsWith(other);
    };
    try {
      fs.lstatSync(path.join(this.git.cwd, file));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return false;
    }
    return !deleted.some(makesRoom);
  }

  #run(args: readonly string[], options: GitOptions = {}): Promise<string> {
    return this.git.run(args, { ...options, env: { GIT_INDEX_FILE: this.#index } });
  }
}
