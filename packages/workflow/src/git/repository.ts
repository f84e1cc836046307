import type { Place } from '@cli-router/core';
import type { Supervisor } from '@cli-router/engine';
import { Queue } from '../run/queue.js';
import { Git } from './git.js';

/** The user's repository, and the worktrees that we add to it. */
export class Repository {
  /** At the top of the user's checkout. */
  readonly git: Git;
  /** From there to the folder in which the run was started. */
  readonly prefix: string;
  /** Git trips over a worktree that another git is still adding or removing. */
  readonly #admin = new Queue();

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
  async addWorktree(dir: string, at: { commit: string } | { branch: string }): Promise<void> {
    const target = 'commit' in at ? ['--detach', dir, at.commit] : [dir, at.branch];
    await this.#admin.run(() =>
      this.git.run(['worktree', 'add', '--quiet', '--no-checkout', ...target]),
    );
    // The slow part, which needs no turn in the queue.
    await this.git.in(dir).run(['read-tree', '--reset', '-u', '--no-recurse-submodules', 'HEAD']);
  }

  async removeWorktree(dir: string): Promise<void> {
    await this.#admin.run(async () => {
      const remove = ['worktree', 'remove', '--force', '--force', dir];
      if ((await this.git.ask(remove)) !== undefined) return;
      // The project may have moved, or an agent may have deleted the worktree's `.git` file.
      await this.repairWorktree(dir);
      await this.git.run(remove);
    });
  }

  async repairWorktree(dir: string): Promise<void> {
    await this.git.ask(['worktree', 'repair', dir]);
  }
}
