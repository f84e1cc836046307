import { Mutex } from '@cli-router/core/internal';
import { changedPaths, summarise, without, type ChangeSummary } from './changes.js';
import type { Git } from './git.js';
import type { Change } from './snapshot.js';
import { Snapshotter, type WorkingTreeOptions } from './snapshotter.js';
import { pathsOf, planMerge, planRestore, writeSteps, type Step } from './step.js';

/** A snapshot of a working tree, from which later changes are measured. */
export interface Mark {
  readonly tree: string;
  /** How many changes had been accounted for by then. */
  readonly accounted: number;
}

/** The files of one checkout, which stages that run side by side read and change in turn. */
export class WorkingTree {
  readonly git: Git;
  readonly #snapshotter: Snapshotter;
  readonly #turns = new Mutex();
  /** The files that the router and its checks have written, which are no agent's doing. */
  readonly #accounted: string[] = [];
  readonly #watched = new Set<Promise<unknown>>();

  constructor(git: Git, options: WorkingTreeOptions) {
    this.git = git;
    this.#snapshotter = new Snapshotter(git, options);
  }

  /** The last snapshot; `undefined` before the first. */
  get latest(): string | undefined {
    return this.#snapshotter.last?.id;
  }

  /** False only if the last snapshot is sure to have no submodule or nested repository. */
  get mayHaveSubmodules(): boolean {
    return !this.#snapshotter.last || this.#snapshotter.index.mayHaveSubmodules;
  }

  /** The files as they stand, uncommitted and untracked ones included. */
  async snapshot(): Promise<string> {
    return (await this.mark()).tree;
  }

  mark(): Promise<Mark> {
    return this.#turns.run(async () => ({
      tree: (await this.#snapshotter.snapshot()).id,
      accounted: this.#accounted.length,
    }));
  }

  /** What changed since a mark, less what is accounted for. */
  async changesSince(before: Mark): Promise<{ change: Change; summary: ChangeSummary }> {
    const now = await this.mark();
    const unfinished = [...this.#watched];
    const others = new Set(this.#accounted.slice(before.accounted));
    const change = await this.#turns.run(() =>
      without(this.git, { from: before.tree, to: now.tree }, others),
    );
    const summary = await summarise(this.git, change);
    if (summary.files.length === 0 || unfinished.length === 0) return { change, summary };
    await Promise.allSettled(unfinished);
    return this.changesSince(before);
  }

  /** Lets the router write a file of its own between snapshots. */
  write(file: string | undefined, write: () => void): Promise<void> {
    return this.#turns.run(() => {
      write();
      if (file !== undefined) this.#accounted.push(file);
    });
  }

  /** Runs work, such as a check, whose changes must not be blamed on an agent that shares the tree. */
  accountFor<Result>(work: () => Promise<Result>): Promise<Result> {
    const watched = async (): Promise<Result> => {
      const from = await this.snapshot();
      const result = await work();
      this.#account(await changedPaths(this.git, { from, to: await this.snapshot() }));
      return result;
    };
    const task = watched().finally(() => this.#watched.delete(task));
    this.#watched.add(task);
    return task;
  }

  /**
   * Applies a change whole, or not at all and returns the files that clash.
   * @param source The worktree in which it was made, if it may have edits inside submodules.
   */
  apply(change: Change, source?: Git): Promise<string[]> {
    return this.#turns.run(async () => {
      if (change.from === change.to) return [];
      const { steps, clashes } = await planMerge(this.#snapshotter, change, source);
      return clashes.length > 0 ? clashes : this.#write(steps, false);
    });
  }

  /** The files that `apply` would write or delete, or else those that clash. */
  preview(change: Change): Promise<{ files: string[]; clashes: string[] }> {
    return this.#turns.run(async () => {
      const { steps, clashes } = await planMerge(this.#snapshotter, change, undefined);
      return { files: clashes.length > 0 ? [] : steps.flatMap(pathsOf), clashes };
    });
  }

  /** Puts the named files back as they are in a snapshot; one that it lacks is deleted. */
  async restoreFiles(tree: string, files: readonly string[]): Promise<string[]> {
    const now = await this.snapshot();
    const { to } = await without(this.git, { from: tree, to: now }, files);
    return this.apply({ from: now, to });
  }

  /**
   * Goes back from the last snapshot to `tree`. The files that git `ignored` at that time stay:
   * they only look new because somebody took them out of `.gitignore`.
   */
  restore(tree: string, ignored: readonly string[] = []): Promise<void> {
    return this.#turns.run(async () => {
      await this.#write(await planRestore(this.#snapshotter, tree, new Set(ignored)), true);
    });
  }

  /** The files that git ignores at the next snapshot stay out of all later ones, as those at the first do. */
  guardIgnoredAnew(): void {
    this.#snapshotter.index.forgetIgnored();
  }

  /** The files that the last snapshot left out. */
  ignoredFiles(): Promise<string[]> {
    return this.#snapshotter.ignoredFiles();
  }

  /** What the last snapshot could not hold: ignored files and folders, and submodules with content. */
  unsavedFiles(): Promise<string[]> {
    return this.#snapshotter.unsavedFiles();
  }

  async #write(steps: readonly Step[], overwrite: boolean): Promise<string[]> {
    const clashes = await writeSteps(this.git.cwd, steps, { overwrite });
    if (clashes.length > 0) return clashes;
    for (const step of steps) this.#account([step.prefix.slice(0, -1), ...pathsOf(step)]);
    return [];
  }

  #account(files: readonly string[]): void {
    for (const file of files) this.#accounted.push(file);
  }
}
