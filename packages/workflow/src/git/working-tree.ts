import fs from 'node:fs';
import path from 'node:path';
import type { ChangeSummary } from '@cli-router/store';
import { Mutex } from '@cli-router/core/internal';
import type { Git } from './git.js';
import { PrivateIndex, type Visibility } from './private-index.js';
import { inTheWay, keepingModes } from './safeguards.js';
import { changedPaths, mergeChange, summarise, without, type Change } from './trees.js';

/** A moment in the life of a working tree. */
export interface Mark {
  readonly tree: string;
  /** How many changes had been accounted for by then. */
  readonly accounted: number;
}

/** The files of one checkout, which stages that run side by side read and change in turn. */
export class WorkingTree {
  readonly git: Git;
  readonly #index: PrivateIndex;
  readonly #spareIndex: string;
  readonly #mutex = new Mutex();
  /** The files that the router and its checks have written, which are no agent's doing. */
  readonly #accounted: string[] = [];
  readonly #excused = new Set<Promise<unknown>>();

  constructor(git: Git, indexFile: string, visibility: Visibility) {
    this.git = git;
    this.#index = new PrivateIndex(git, indexFile, visibility);
    this.#spareIndex = `${indexFile}.spare`;
  }

  /** The files as they stand, as a git tree. */
  async snapshot(): Promise<string> {
    return (await this.mark()).tree;
  }

  mark(): Promise<Mark> {
    return this.#mutex.run(async () => ({
      tree: await this.#index.snapshot(),
      accounted: this.#accounted.length,
    }));
  }

  /** What changed since a mark, less what is accounted for. */
  async changesSince(before: Mark): Promise<{ change: Change; summary: ChangeSummary }> {
    const now = await this.mark();
    const excused = [...this.#excused];
    const others = new Set(this.#accounted.slice(before.accounted));
    const change = await this.#mutex.run(() =>
      without(this.git, { from: before.tree, to: now.tree }, others, this.#spareIndex),
    );
    const summary = await summarise(this.git, change);
    if (summary.files.length === 0 || excused.length === 0) return { change, summary };
    await Promise.allSettled(excused);
    return this.changesSince(before);
  }

  /** Lets the router write a file of its own between snapshots. */
  write(file: string | undefined, write: () => void): Promise<void> {
    return this.#mutex.run(() => {
      write();
      if (file !== undefined) this.#accounted.push(file);
    });
  }

  /** Runs work, such as a check, whose changes must not be blamed on an agent that shares the tree. */
  excuse<Result>(work: () => Promise<Result>): Promise<Result> {
    const watched = async (): Promise<Result> => {
      const from = await this.snapshot();
      const result = await work();
      this.#account(await changedPaths(this.git, { from, to: await this.snapshot() }));
      return result;
    };
    const task = watched().finally(() => this.#excused.delete(task));
    this.#excused.add(task);
    return task;
  }

  /** Applies a change whole, or not at all and returns the files that clash. */
  apply(change: Change): Promise<string[]> {
    return this.#mutex.run(async () => {
      const from = await this.#index.snapshot();
      const merged = await mergeChange(this.git, change, from);
      if ('clashes' in merged) return merged.clashes;
      if (merged.tree === from) return [];
      const step = { from, to: merged.tree };
      const [all, added] = await Promise.all([
        changedPaths(this.git, step),
        changedPaths(this.git, step, 'A'),
      ]);
      const ignored = await inTheWay(this.#index, this.git.cwd, added);
      if (ignored.length > 0) return ignored;
      // Git checks every file against the snapshot before it writes one.
      await this.#checkOut(all, '-m', from, merged.tree);
      this.#account(all);
      return [];
    });
  }

  /** The files that the last snapshot left out. */
  ignoredFiles(): Promise<string[]> {
    return this.#index.files('--others');
  }

  /** Goes back from the last snapshot to `tree`, at which time git ignored the files `ignored`. */
  restore(tree: string, ignored: readonly string[]): Promise<void> {
    return this.#mutex.run(async () => {
      const to = await this.#index.run(['write-tree']);
      const changed = await changedPaths(this.git, { from: tree, to });
      // These only look new because the agent took them out of .gitignore. They are the user's.
      const spared = new Set(ignored);
      await this.#index.update(
        '--force-remove',
        changed.filter((file) => spared.has(file)),
      );
      await this.#checkOut(changed, '--reset', tree);
    });
  }

  /** What the last snapshot could not hold: ignored files and folders, and submodules with content. */
  async unsavedFiles(): Promise<string[]> {
    const [others, entries] = await Promise.all([
      this.#index.files('--others', '--directory', '--no-empty-directory'),
      this.#index.files('--stage'),
    ]);
    const nested = entries
      .filter((entry) => entry.startsWith('160000'))
      .map((entry) => `${entry.slice(entry.indexOf('\t') + 1)}/`)
      .filter((dir) => hasContent(path.join(this.git.cwd, dir)));
    return [...others, ...nested];
  }

  #checkOut(files: readonly string[], ...args: string[]): Promise<void> {
    return keepingModes(this.git.cwd, files, () =>
      this.#index.run(['read-tree', '-u', '--no-recurse-submodules', ...args]),
    );
  }

  #account(files: readonly string[]): void {
    for (const file of files) this.#accounted.push(file);
  }
}

function hasContent(dir: string): boolean {
  return fs.existsSync(dir) && fs.readdirSync(dir).length > 0;
}
