import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import { changedSubmodules } from './changes.js';
import { joinLayers } from './commits.js';
import type { Entry } from './entries.js';
import { ExactLayer, type Survey } from './exact-layer.js';
import { namesIn, statOf } from './files.js';
import { GitError, type Git } from './git.js';
import type { Holder } from './holder.js';
import { Known } from './known.js';
import { PrivateIndex, type Seed, type Visibility } from './private-index.js';
import { exactOf, treeOf, type Layers } from './snapshot.js';
import { finishCutOffWrites } from './staging.js';
import { submoduleAt } from './submodules.js';

export interface WorkingTreeOptions {
  /** A folder for this tree alone, which is made when needed. The caller deletes it. */
  readonly scratch: string;
  readonly visibility?: Visibility;
  /** The holder that keeps every snapshot from git's garbage collector. */
  readonly holder?: Holder | undefined;
  /** @internal */
  readonly foreknown?: Foreknown;
}

/** What git need not be asked about a worktree of the router's. */
export interface Foreknown {
  /** All the worktrees of a repository share them, as one tree passes through several. */
  readonly surveys: Known<Survey>;
  /** The tree that was checked out, while the worktree's own index has just that. Its commit is held. */
  checkedOut: string | undefined;
}

export interface Snapshot extends Layers {
  readonly id: string;
}

/** Reads the files of one repository, and through others of its kind those of its submodules. */
export class Snapshotter {
  readonly git: Git;
  readonly index: PrivateIndex;
  readonly exact: ExactLayer;
  /** The last snapshot; `undefined` before the first. */
  last: Snapshot | undefined;
  readonly #options: WorkingTreeOptions;
  readonly #foreknown: Foreknown;
  readonly #submodules = new Map<string, Snapshotter>();

  constructor(git: Git, options: WorkingTreeOptions) {
    const { scratch, visibility = { always: [], never: [] } } = options;
    this.git = git;
    this.index = new PrivateIndex(git, path.join(scratch, 'index'), visibility);
    this.#foreknown = options.foreknown ?? { surveys: new Known(1), checkedOut: undefined };
    const { surveys } = this.#foreknown;
    this.exact = new ExactLayer(git, this.index, path.join(scratch, 'verbatim'), surveys);
    this.#options = options;
  }

  async snapshot(): Promise<Snapshot> {
    if (!statOf(this.git.cwd)) throw new RouterError('git', `${this.git.cwd} has been deleted.`);
    if (!this.last) finishCutOffWrites(this.git.cwd);
    try {
      return await this.#read();
    } catch (error) {
      if (!(error instanceof GitError) || error.ending !== 'exited') throw error;
      // A file may have gone while git read it, or git pruned an object before it was held.
      this.index.forget();
      this.exact.forget();
      this.last = undefined;
      return this.#read();
    }
  }

  /** The last snapshot, or else a first one. */
  async latest(): Promise<Snapshot> {
    return this.last ?? this.snapshot();
  }

  /** `undefined` if none is checked out there. */
  submodule(name: string): Snapshotter | undefined {
    const git = submoduleAt(this.git, name);
    if (!git) return undefined;
    const { scratch, holder } = this.#options;
    const inner =
      this.#submodules.get(name) ??
      new Snapshotter(git, {
        scratch: path.join(scratch, `submodule-${this.#submodules.size}`),
        holder: holder?.in(git),
      });
    this.#submodules.set(name, inner);
    return inner;
  }

  /** The files that the last snapshot left out, in submodules too. */
  async ignoredFiles(): Promise<string[]> {
    const lists = [await this.index.files('--others')];
    for (const { path: name } of this.exact.submodules) {
      const inside = (await this.submodule(name)?.ignoredFiles()) ?? [];
      lists.push(inside.map((file) => `${name}/${file}`));
    }
    return lists.flat();
  }

  /** What goes with the folder though the last snapshot is held: ignored files, and submodules. */
  async unsavedFiles(): Promise<string[]> {
    const others = await this.index.files('--others', '--directory', '--no-empty-directory');
    const filled = this.exact.submodules.filter(
      ({ path: name }) =>
        statOf(this.git.cwd, name)?.isDirectory() && namesIn(this.git.cwd, name).length > 0,
    );
    return [...others, ...filled.map((entry) => `${entry.path}/`)];
  }

  async #read(): Promise<Snapshot> {
    const tree = await this.index.snapshot(this.#seed());
    const exact = await this.exact.snapshot(tree, (entry) => this.#stateOf(entry));
    this.index.noteSubmodules(this.exact.submodules);
    if (this.last?.tree === tree && this.last.exact === exact) return this.last;
    const id = await joinLayers(this.git, { tree, exact });
    if (id !== this.#foreknown.checkedOut) await this.#options.holder?.holdPrivately(id);
    return (this.last = { tree, exact, id });
  }

  #seed(): Seed | undefined {
    const { surveys, checkedOut: tree } = this.#foreknown;
    const survey = tree === undefined ? undefined : surveys.peek([tree]);
    return tree === undefined || !survey ? undefined : { tree, submodules: survey.submodules };
  }

  /** A submodule's own commit if it has no edits, and else a commit of its snapshot. */
  async #stateOf({ path: name, id: head }: Entry): Promise<string | undefined> {
    const inner = this.submodule(name);
    // Its `.git` may lead nowhere, as in a project that was copied.
    if ((await inner?.git.ask(['cat-file', '-e', head])) === undefined || !inner) return undefined;
    const now = await inner.snapshot();
    const isClean =
      now.tree === (await treeOf(inner.git, head)) &&
      (await changedSubmodules(inner.git, { from: head, to: now.id })).length === 0;
    if (isClean) return head;
    const commit = await joinLayers(inner.git, { tree: now.tree, exact: exactOf(now) });
    await inner.#options.holder?.holdPrivately(commit);
    return commit;
  }
}
