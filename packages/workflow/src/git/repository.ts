import fs from 'node:fs';
import path from 'node:path';
import type { Place } from '@cli-router/core';
import type { Supervisor } from '@cli-router/engine';
import { storing } from '@cli-router/store';
import { Mutex } from '@cli-router/core/internal';
import { Git } from './git.js';

/** The user's repository, and the worktrees that we add to it. */
export class Repository {
  /** At the top of the user's checkout. */
  readonly git: Git;
  /** From there to the folder in which the run was started. */
  readonly prefix: string;
  /** Git trips over a worktree that another git is still adding or removing. */
  readonly #admin = new Mutex();

  private constructor(git: Git, prefix: string) {
    this.git = git;
    this.prefix = prefix;
  }

  /** `undefined` outside a repository, and in a folder that it ignores, whose files git cannot see. */
  static async find(supervisor: Supervisor, { cwd, env }: Place): Promise<Repository | undefined> {
    const here = new Git(supervisor, cwd, env);
    const [top, prefix = ''] =
      (await here.ask(['rev-parse', '--show-toplevel', '--show-prefix']))?.split('\n') ?? [];
    if (!top || (prefix && (await here.ask(['check-ignore', '--quiet', '.'])) !== undefined))
      return undefined;
    return new Repository(here.in(top), prefix);
  }

  /** `merge-tree --write-tree` came with git 2.38. */
  async canMerge(): Promise<boolean> {
    const [major = 0, minor = 0] = ((await this.git.run(['version'])).match(/\d+/g) ?? []).map(
      Number,
    );
    return major > 2 || minor >= 38;
  }

  /** Adds a worktree at a commit, or on a branch. */
  async addWorktree(dir: string, at: { commit: string } | { branch: string }): Promise<Git> {
    const target = 'commit' in at ? ['--detach', dir, at.commit] : [dir, at.branch];
    await this.#admin.run(() =>
      this.git.run(['worktree', 'add', '--quiet', '--no-checkout', ...target]),
    );
    const git = await this.#bind(dir);
    // The slow part, which needs no turn in the queue.
    await git.run(['read-tree', '--reset', '-u', '--no-recurse-submodules', 'HEAD']);
    return git;
  }

  /** Takes up a worktree again. The project may have moved, or an agent been at its `.git` file. */
  async reopenWorktree(dir: string): Promise<Git> {
    await this.#admin.run(() => this.#repair(dir));
    return this.#bind(dir);
  }

  async removeWorktree(dir: string): Promise<void> {
    await this.#admin.run(async () => {
      const remove = ['worktree', 'remove', '--force', '--force', dir];
      if ((await this.git.ask(remove)) !== undefined) return;
      await this.#repair(dir);
      await this.git.run(remove);
    });
  }

  /** Makes a branch at a commit. `false` if the name is taken. */
  async addBranch(name: string, commit: string): Promise<boolean> {
    try {
      await this.git.run(['branch', name, commit]);
      return true;
    } catch (error) {
      if (await this.hasBranch(name)) return false;
      throw error;
    }
  }

  async hasBranch(name: string): Promise<boolean> {
    return (await this.git.ask(['rev-parse', '--verify', `refs/heads/${name}`])) !== undefined;
  }

  /** Left to search, git would take a worktree that lost its `.git` for the user's checkout. */
  async #bind(dir: string): Promise<Git> {
    const gitDir = await this.git.run(['rev-parse', '--resolve-git-dir', path.join(dir, '.git')]);
    return this.git.in(dir, gitDir);
  }

  async #repair(dir: string): Promise<void> {
    const link = path.join(dir, '.git');
    // A repository that an agent made in its place may hold commits, so it is only moved aside.
    if (fs.lstatSync(link, { throwIfNoEntry: false })?.isDirectory()) {
      storing(link, () => fs.renameSync(link, path.join(fs.mkdtempSync(`${dir}.git-`), '.git')));
    }
    await this.git.ask(['worktree', 'repair', dir]);
  }
}
