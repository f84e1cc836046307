import fs from 'node:fs';
import path from 'node:path';
import { displayPath, RouterError, storing, type Place } from '@cli-router/core/internal';
import {
  changedPaths,
  commitTree,
  GitError,
  headOf,
  isCommit,
  move,
  occupant,
  removeFolder,
  statOf,
  treeOf,
  unprotect,
  writePatch,
  type Change,
  type Holder,
  type Repository,
  type Submodules,
  type Visibility,
  type WorkingTree,
  type WorktreeFiles,
} from '@cli-router/git/internal';
import type { RunFolder } from '@cli-router/store/internal';
import { listFiles } from '../state/failure.js';
import { isCleanWorktree } from './folders.js';
import {
  configuresBuild,
  IgnoredFiles,
  isDisposable,
  isInstalled,
  worthKeeping,
} from './ignored-files.js';
import { copyFiles } from './included-files.js';
import { inputsOfSetup, runSetup } from './setup.js';
import { worktreeAt, type Launcher, type Workspace } from './workspace.js';

const PROSE = /\.(?:md|rst|adoc)$/i;

/** What the worktrees of one run or backlog have in common. */
export interface WorktreeContext extends Launcher {
  readonly repository: Repository;
  /** Gets the output of setups, and the files that would be lost with a worktree. */
  readonly logs: RunFolder;
  readonly holder: Holder;
  readonly visibility: Visibility;
  readonly warn: (message: string) => void;
}

interface ResetOptions {
  /** The parent of the commit that is made for a tree or a snapshot; the user's HEAD by default. */
  readonly parent?: string | undefined;
  /** A snapshot with what a commit cannot hold: the bytes that filters drop, and edits in submodules. */
  readonly exactly?: string | undefined;
  /** No change is in its files, so what the setup puts in the package cache may stay. */
  readonly isBaseline?: boolean | undefined;
}

/** What the setup did to the files that git does not ignore, and what it read to do so. */
interface LastSetup extends Change {
  readonly reads: (file: string) => boolean;
}

/** Files that were moved out of a worktree. */
interface Rescued {
  readonly dir: string;
  readonly files: readonly string[];
}

/** A folder with the project's files and a private repository, which is used again and again. */
export class Worktree implements Workspace {
  readonly kind = 'worktree';
  readonly dir: string;
  readonly place: Place;
  readonly repository: Repository;
  readonly files: WorktreeFiles;
  readonly exec: Workspace['exec'];
  readonly #context: WorktreeContext;
  readonly #findIncluded: () => Promise<readonly string[]>;
  #copied: readonly string[] = [];
  #tree: WorkingTree | undefined;
  /** The ignored files as the last reset left them; `undefined` if they cannot be trusted. */
  #ignored: IgnoredFiles | undefined;
  #setup: LastSetup | undefined;
  /** Whether the setup builds the project too, so that what it made is out of date once the source changes. */
  #setupBuilds: boolean | undefined;
  readonly #isForChecks: boolean;

  /** `findIncluded` gives the user's untracked files to copy in. */
  constructor(
    context: WorktreeContext,
    dir: string,
    findIncluded: () => Promise<readonly string[]>,
  ) {
    this.#isForChecks = isCleanWorktree(dir);
    this.dir = dir;
    this.repository = context.repository;
    this.files = context.repository.worktreeAt(dir);
    this.#context = context;
    const { place, exec } = worktreeAt(context, context.repository, dir);
    this.place = place;
    this.exec = exec;
    this.#findIncluded = findIncluded;
  }

  get tree(): WorkingTree {
    if (!this.#tree) throw new Error(`The worktree ${this.dir} is not open`);
    return this.#tree;
  }

  /** The user's untracked files that it was given, which no snapshot of it has. */
  get copied(): readonly string[] {
    return this.#copied;
  }

  snapshot(): Promise<string> {
    return this.tree.snapshot();
  }

  /**
   * Resets the worktree to a commit, a tree or a snapshot, as a fresh clone has it, and sets it up.
   * Of what it held before, only build caches and the setup's files stay. Returns its snapshot.
   * @throws {SetupError} if the setup fails.
   */
  async reset(id: string, signal?: AbortSignal, options: ResetOptions = {}): Promise<string> {
    const { git } = this.repository;
    const ignored = this.#ignored;
    const last = this.#tree?.latest;
    this.#ignored = undefined;
    const commit = (await isCommit(git, id))
      ? id
      : await commitTree(git, id, { parent: options.parent ?? (await headOf(git)) });
    await this.#context.holder.holdPrivately(commit);

    const { filled } = await this.#checkOut(commit);
    await this.#open();
    this.tree.guardIgnoredAnew();
    const isCurrent = ignored !== undefined && (await this.#fitsSetup(commit, last));
    const sinceLast =
      last === undefined ? undefined : await changedPaths(git, { from: last, to: commit });
    const keepsBuild = sinceLast?.some(configuresBuild) === false;
    const swept = await this.#sweep(isCurrent ? ignored : undefined, filled, keepsBuild);
    if (options.exactly !== undefined) await this.tree.restore(options.exactly);
    // Git makes no folder for a subfolder that holds no files.
    storing(this.dir, () => fs.mkdirSync(this.place.cwd, { recursive: true }));
    const absent = this.#copied.filter((name) => !statOf(this.dir, name));
    copyFiles(absent, git.cwd, this.dir);

    const setup = isCurrent && swept !== 'emptied' ? this.#setup : undefined;
    const isRepeated = setup !== undefined && (await this.tree.apply(setup)).length === 0;
    if (!isRepeated) {
      await runSetup(this.#context, this, signal, options.isBaseline);
      this.tree.guardIgnoredAnew();
    }
    const start = await this.snapshot();
    if (!isRepeated) {
      const isUntouched = (await changedPaths(git, { from: commit, to: start })).length === 0;
      const line = this.#context.host.config.defaults.worktreeSetup;
      const reads = await inputsOfSetup(this.repository, line, commit);
      this.#setup = { from: commit, to: isUntouched ? commit : start, reads };
    }
    // A second walk of every installed package is spared if nothing has been written since the first.
    const isAsBefore =
      isRepeated &&
      swept === 'unchanged' &&
      absent.length === 0 &&
      start === (await treeOf(git, commit));
    this.#ignored =
      isAsBefore && ignored ? ignored : new IgnoredFiles(this.dir, await this.tree.unsavedFiles());
    if (!this.#isForChecks) this.#ignored.save(this.files.ignoredStamps);
    this.#setupBuilds ??= this.#ignored.hasBuild;
    return start;
  }

  /** Takes the worktree up again after a kill, with its files as they are. `false` if it is gone. */
  async reopen(): Promise<boolean> {
    if (!statOf(this.dir)) return false;
    this.#ignored = undefined;
    await this.files.reopen();
    const { problem } = (await this.returnToOwnCommit()) ?? {};
    if (problem !== undefined)
      this.#context.warn(`an agent left another branch or commit checked out, and ${problem}`);
    await this.#open();
    return true;
  }

  /** Takes out the files of another commit that an agent left checked out. `undefined` if it left none. */
  async returnToOwnCommit(): Promise<{ problem?: string } | undefined> {
    const returned = await this.files.returnToOwnCommit();
    if (!returned?.removed) return returned && {};
    const { clashes, removed } = returned;
    const { logs, secrets, host } = this.#context;
    const name = logs.name([path.parse(this.dir).name, 'other-branch'], '.patch');
    const file = logs.path(name);
    await logs.fill([name], () =>
      writePatch(this.files.git, removed, { file, redactor: secrets.redactor }),
    );
    return {
      problem: `its edits cannot be parted from that in ${listFiles(clashes, 5)}. Those files were put back, and what it made of them is in ${displayPath(file, host.cwd)}`,
    };
  }

  /** Puts saved work into a worktree that was just reset to the commit under it. */
  async restore(change: Change): Promise<void> {
    const files = await changedPaths(this.repository.git, change);
    const clashes = await this.tree.restoreFiles(change.to, files);
    if (clashes.length === 0) return;
    throw new RouterError(
      'git',
      `Its work cannot be put back: ${listFiles(clashes, 5)} are in the way.`,
    );
  }

  /** What has been made or changed since the reset, and is not in the last snapshot. */
  async ignoredFiles(): Promise<string[]> {
    const known =
      this.#ignored ??
      IgnoredFiles.load(this.dir, this.files.ignoredStamps) ??
      new IgnoredFiles(this.dir, this.#copied);
    const { added, changed } = known.compare(await this.tree.unsavedFiles());
    return [...added, ...changed].filter((file) => !isDisposable(file)).sort();
  }

  /**
   * Moves out what the last snapshot could not hold, to `<name>.ignored` among the logs. Only then
   * may a journal call the work saved.
   */
  async rescue(name = path.parse(this.dir).name): Promise<Rescued | undefined> {
    const { logs, host, warn } = this.#context;
    const shown = (dir: string): string => displayPath(dir, host.cwd);
    const moveOut = (suffix: string, act: (to: string) => void): string => {
      const to = logs.path(logs.name([name], suffix));
      logs.restore();
      storing(to, () => {
        unprotect(this.dir);
        act(to);
      });
      return to;
    };

    const files = worthKeeping(this.dir, await this.ignoredFiles());
    const { git, mayHaveSubmodules } = this.tree;
    const commits = mayHaveSubmodules ? await this.repository.keepSubmoduleCommits(git) : [];
    for (const { submodule, commit, repository } of commits)
      warn(
        `the commit ${commit} was made in the submodule ${submodule}, and is kept in ${shown(repository)}`,
      );
    const { agentRepository } = this.files;
    if (agentRepository.hasWorkAside()) {
      const dir = moveOut('.git', (to) => move(agentRepository.dir, to));
      warn(
        `an agent left work in a stash or on a branch of its own, which is kept in ${shown(dir)}`,
      );
    }
    if (files.length === 0) return undefined;
    const dir = moveOut('.ignored', (to) => {
      for (const file of files) move(path.resolve(this.dir, file), path.resolve(to, file));
    });
    return { dir, files };
  }

  remove(): Promise<void> {
    this.#tree = this.#ignored = undefined;
    return this.repository.removeWorktree(this.dir);
  }

  async #checkOut(commit: string): Promise<Submodules> {
    const { warn } = this.#context;
    let submodules: Submodules | undefined;
    if (this.files.isReusable) {
      submodules = await this.files.checkOut(commit).catch((error: unknown) => {
        if (error instanceof GitError && error.ending === 'aborted') throw error;
        return undefined;
      });
    }
    if (!submodules) {
      await this.repository.removeWorktree(this.dir);
      submodules = await this.files.checkOut(commit);
    }
    if (submodules.missing.length > 0) {
      const names = listFiles(submodules.missing, 5);
      warn(
        `worktrees lack the submodules that your checkout lacks: ${names}. To get them: git submodule update --init --recursive`,
      );
    }
    return submodules;
  }

  async #open(): Promise<void> {
    const { holder, visibility } = this.#context;
    const { git, scratch, ignoredRecord } = this.files;
    const included = await this.#findIncluded();
    // A file that the user does not track may be in the commit all the same, and is then the commit's.
    const pathspecs = included.map((name) => `:(literal)${name}`);
    const tracked =
      pathspecs.length > 0 ? await git.list(['ls-files', '-z', '--', ...pathspecs]) : [];
    this.#copied = included.filter((name) => !tracked.some((file) => isUnder(file, [name])));
    removeFolder(scratch);
    const never = [...visibility.never, ...this.#copied];
    const own = { ...visibility, never, ignoredRecord };
    this.#tree = this.files.openTree({ scratch, holder, visibility: own });
  }

  /** Whether all that the setup reads is as it was then, both now and while the worktree was last used. */
  async #fitsSetup(commit: string, last: string | undefined): Promise<boolean> {
    const { git } = this.repository;
    if (!this.#setup || last === undefined) return false;
    if (this.#context.host.config.defaults.worktreeSetup === undefined) return true;
    const changes = await Promise.all([
      changedPaths(git, { from: this.#setup.from, to: commit }),
      changedPaths(git, { from: this.#setup.to, to: last }),
    ]);
    const isBuilt =
      this.#isForChecks &&
      this.#setupBuilds === true &&
      changes[0].some((file) => !PROSE.test(file));
    return !isBuilt && !changes.flat().some(this.#setup.reads);
  }

  /** Deletes the ignored files that are not as `known` has them. Returns what has become of the setup's. */
  async #sweep(
    known: IgnoredFiles | undefined,
    submodules: readonly string[],
    keepsBuild: boolean,
  ): Promise<'unchanged' | 'usable' | 'emptied'> {
    const args = ['ls-files', '-z', '--others', '--directory', '--no-empty-directory'];
    const names = await this.files.git.list(args);
    const before = known ?? new IgnoredFiles(this.dir);
    const { added, changed, missing, configured } = before.compare(names);
    const isTouched = (name: string): boolean =>
      [...changed, ...missing].some((file) => isUnder(file, [name]));
    // An agent's next build writes over the last, but no verdict may rest on what an earlier check left.
    const altered = this.#isForChecks ? changed : changed.filter(isInstalled);
    const lost = keepsBuild || !this.#setupBuilds || !known ? [] : configured;
    const spoilt = [...altered, ...missing, ...lost].filter(
      (file) => !isUnder(file, [...this.#copied, ...submodules]),
    );
    if (spoilt.length > 0)
      return this.#sweep(undefined, submodules, keepsBuild).then(() => 'emptied');
    const stale = [
      ...added.map((name) => name.replace(/\/$/, '')),
      ...this.#copied.filter(isTouched),
      ...(keepsBuild ? [] : configured),
    ];
    for (const name of stale.filter((file) => occupant(this.dir, file) === file))
      removeFolder(path.join(this.dir, name));
    const differing = changed.length + missing.length + (keepsBuild ? 0 : configured.length);
    return differing === 0 ? 'unchanged' : 'usable';
  }
}

function isUnder(file: string, names: readonly string[]): boolean {
  return names.some((name) => file === name || file.startsWith(`${name}/`));
}
