import fs from 'node:fs';
import path from 'node:path';
import { Mutex, RouterError, storing, type Place } from '@cli-router/core/internal';
import type { Supervisor } from '@cli-router/engine/internal';
import { removeFolder, statOf, unprotect } from './files.js';
import { Git, GitError } from './git.js';
import { keepSubmoduleCommits, type KeptCommit } from './submodules.js';
import type { CallWatch } from './watch-call.js';

export type WorktreeStart = { readonly commit: string } | { readonly branch: string };

export interface ListedWorktree {
  readonly dir: string;
  /** `undefined` if its HEAD is detached. */
  readonly branch: string | undefined;
}

/** Git trips over a worktree that another git is still adding or removing. */
const administration = new Mutex();

/** The user's repository, and the worktrees that we add to it. */
export class Repository {
  /** At the top of the user's checkout. */
  readonly git: Git;
  /** From there to the folder in which it was found: empty, or ending in a slash. */
  readonly prefix: string;
  /** The `.git` folder that all its worktrees share. */
  readonly commonDir: string;

  private constructor(git: Git, prefix: string, commonDir: string) {
    this.git = git;
    this.prefix = prefix;
    this.commonDir = commonDir;
  }

  /**
   * `undefined` without git, outside a repository, and in a folder that it ignores.
   * @throws {RouterError} if git refuses a repository because another user owns it.
   */
  static async find(
    supervisor: Supervisor,
    { cwd, env }: Place,
    watch: CallWatch = {},
  ): Promise<Repository | undefined> {
    const here = new Git({ supervisor, env, ...watch }, cwd);
    const args = ['rev-parse', '--show-toplevel', '--show-prefix', '--git-common-dir'];
    const found = await here.capture(args, { accept: [128] }).catch((error: unknown) => {
      if (error instanceof GitError && error.ending !== 'aborted') return undefined;
      throw error;
    });
    const advice = /git config .*safe\.directory.*/.exec(found?.stderr.toString() ?? '');
    if (advice) {
      const message = `git refuses this repository, as another user owns it; to trust it, run: ${advice[0]}`;
      throw new RouterError('git', message);
    }
    if (found?.exitCode !== 0) return undefined;
    const [top, prefix = '', common = ''] = found.stdout.toString().split('\n');
    if (!top || (prefix && (await here.ask(['check-ignore', '--quiet', '.'])) !== undefined))
      return undefined;
    return new Repository(here.in(top), prefix, path.resolve(top, prefix, common));
  }

  /** The same repository, with another signal or listener for its calls. */
  watched(watch: CallWatch): Repository {
    return new Repository(this.git.watched(watch), this.prefix, this.commonDir);
  }

  /** `merge-tree --write-tree` came with git 2.38. */
  async canMerge(): Promise<boolean> {
    const version = await this.git.run(['version']);
    const [major = 0, minor = 0] = (version.match(/\d+/g) ?? []).map(Number);
    return major > 2 || minor >= 38;
  }

  /** All that git has a record of: the user's checkout too, and those whose folder is gone. */
  async listWorktrees(): Promise<ListedWorktree[]> {
    // Without `-z`, which git has only from 2.36.
    const list = await administration.run(() => this.git.run(['worktree', 'list', '--porcelain']));
    const records = /^worktree (.+?)\n(?:bare|HEAD \w+)$(?:\nbranch refs\/heads\/([^\n]+))?/gms;
    return [...list.matchAll(records)].map(([, dir = '', branch]) => ({
      dir: path.resolve(dir),
      branch,
    }));
  }

  /** Adds a worktree at a commit, or on a branch, even where a deleted one is still registered. */
  async addWorktree(dir: string, at: WorktreeStart): Promise<Git> {
    if (!statOf(dir)) await this.#unregister(dir);
    await this.#register(dir, at);
    const git = await this.openWorktree(dir);
    // The slow part, which needs no turn.
    await git.run(['read-tree', '--reset', '-u', '--no-recurse-submodules', 'HEAD']);
    return git;
  }

  /** Git in a sound worktree. Left to search, it would take one that lost its `.git` for a checkout around it. */
  async openWorktree(dir: string): Promise<Git> {
    const gitDir = await this.git.run(['rev-parse', '--resolve-git-dir', path.join(dir, '.git')]);
    return this.git.in(dir, gitDir);
  }

  /**
   * Takes up a worktree again, with its files as they are. The project may have moved, an agent
   * may have been at its `.git` file or its modes, and git may have forgotten it.
   */
  async reopenWorktree(dir: string): Promise<Git> {
    const link = path.join(dir, '.git');
    storing(dir, () => {
      unprotect(dir);
      // A repository that an agent made in its place may hold commits, so it is only moved aside.
      if (statOf(link)?.isDirectory())
        fs.renameSync(link, path.join(fs.mkdtempSync(`${dir}.git-`), '.git'));
    });
    await administration.run(() => this.git.ask(['worktree', 'repair', dir]));
    if ((await this.git.ask(['rev-parse', '--resolve-git-dir', link])) === undefined)
      await this.#registerAgain(dir);
    return this.openWorktree(dir);
  }

  /** Makes a worktree that is used again exactly a commit, detached. Ignored files stay. */
  async resetWorktree(dir: string, commit: string): Promise<Git> {
    const git = await this.reopenWorktree(dir);
    const gitDir = await git.run(['rev-parse', '--absolute-git-dir']);
    // What a killed git left, and any rebase that was under way.
    for (const name of LEFTOVERS) removeFolder(path.join(gitDir, name));
    await git.run(['update-ref', '--no-deref', 'HEAD', commit]);
    // Flags in the index can hide an edit. What was added by force is ignored, and no longer ours.
    const flagged = (await git.list(['ls-files', '-z', '-v'])).some(
      (line) => !line.startsWith('H'),
    );
    if (flagged) await git.run(['read-tree', '--empty']);
    await git.run(['reset', '--quiet', '--hard', '--no-recurse-submodules']);
    // Git does not write it again while it is the same, which would hide the next reset or stash.
    removeFolder(path.join(gitDir, 'ORIG_HEAD'));
    await git.run(['clean', '--quiet', '-ffd']);
    if (statOf(dir, '.gitmodules')) {
      const inEach = 'git checkout --quiet --force --detach $sha1 && git clean --quiet -ffd';
      await git.run(['submodule', '--quiet', 'foreach', '--recursive', inEach]);
    }
    return git;
  }

  /** Saves the commits that only a worktree's submodules have. Call it before their files are moved. */
  keepSubmoduleCommits(worktree: Git): Promise<KeptCommit[]> {
    const shelf = path.join(this.commonDir, 'cli-router', 'submodules');
    return keepSubmoduleCommits(worktree, this.git, shelf);
  }

  /** Deletes a worktree with all that is in it, be it locked, write-protected or already gone. */
  async removeWorktree(dir: string): Promise<void> {
    // If the project has moved, git knows the worktree by its old path.
    if (statOf(dir, '.git')?.isFile())
      await administration.run(() => this.git.ask(['worktree', 'repair', dir]));
    removeFolder(dir);
    await this.#unregister(dir);
  }

  async #register(dir: string, at: WorktreeStart): Promise<void> {
    const target = 'commit' in at ? ['--detach', dir, at.commit] : [dir, at.branch];
    await administration.run(() =>
      this.git.run(['worktree', 'add', '--quiet', '--no-checkout', ...target]),
    );
  }

  /** Never `worktree prune`, which would also forget the user's worktrees on a disk that is away. */
  async #unregister(dir: string): Promise<void> {
    await administration.run(() => this.git.ask(['worktree', 'remove', '--force', '--force', dir]));
  }

  /** Git adds a worktree only in an empty folder, so we take the link of one made next door. */
  async #registerAgain(dir: string): Promise<void> {
    const spare = storing(dir, () => fs.mkdtempSync(`${dir}.new-`));
    await this.#register(spare, { commit: 'HEAD' });
    storing(dir, () => fs.renameSync(path.join(spare, '.git'), path.join(dir, '.git')));
    removeFolder(spare);
    await administration.run(() => this.git.run(['worktree', 'repair', dir]));
    await (await this.openWorktree(dir)).run(['read-tree', 'HEAD']);
  }
}

const LEFTOVERS = ['index.lock', 'HEAD.lock', 'rebase-merge', 'rebase-apply', 'sequencer'];
