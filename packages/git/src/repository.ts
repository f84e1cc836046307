import path from 'node:path';
import { Mutex, RouterError, type Place } from '@cli-router/core/internal';
import type { Supervisor } from '@cli-router/engine/internal';
import type { Survey } from './exact-layer.js';
import { statOf } from './files.js';
import { Git, GitError, type CallWatch } from './git.js';
import { Known } from './known.js';
import { keepSubmoduleCommits, type KeptCommit } from './submodules.js';
import { WorktreeFiles } from './worktree-files.js';

export interface ListedWorktree {
  readonly dir: string;
  /** `undefined` if its HEAD is detached. */
  readonly branch: string | undefined;
}

/** Git trips over a worktree that another git is still removing. */
const administration = new Mutex();

/** The user's repository, and the worktrees that borrow from it. */
export class Repository {
  private constructor(
    /** Git at the top of the user's checkout. */
    readonly git: Git,
    /** The path from the top to the folder in which it was found: empty, or ending in a slash. */
    readonly prefix: string,
    /** The `.git` folder that all its worktrees share. */
    readonly commonDir: string,
    /** The git folder of the user's checkout, which has its HEAD and its index. */
    readonly gitDir: string,
    /** @internal A survey may list every file, so only those of the trees that are in use are kept. */
    readonly surveys = new Known<Survey>(16),
  ) {}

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
    const args = ['rev-parse', '--show-toplevel', '--show-prefix', '--git-common-dir', '--git-dir'];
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
    const [top, prefix = '', common = '', own = ''] = found.stdout.toString().split('\n');
    if (!top || (prefix && (await here.ask(['check-ignore', '--quiet', '.'])) !== undefined))
      return undefined;
    const absolute = (dir: string): string => path.resolve(top, prefix, dir);
    return new Repository(here.in(top), prefix, absolute(common), absolute(own));
  }

  /** The same repository, with another signal or listener for its calls. */
  watched(watch: CallWatch): Repository {
    const { git, prefix, commonDir, gitDir, surveys } = this;
    return new Repository(git.watched(watch), prefix, commonDir, gitDir, surveys);
  }

  /** `merge-tree --write-tree` came with git 2.38. */
  async canMerge(): Promise<boolean> {
    const version = (await this.git.askOnce(['version'])) ?? '';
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

  /** The files of the worktree at a path, which need not exist yet. */
  worktreeAt(dir: string): WorktreeFiles {
    return new WorktreeFiles(this, dir);
  }

  /** Saves the commits that only a worktree's submodules have. Call it before their files are moved. */
  keepSubmoduleCommits(worktree: Git): Promise<KeptCommit[]> {
    return keepSubmoduleCommits(worktree, this.git, {
      git: this.git,
      dir: path.join(this.commonDir, 'cli-router', 'submodules'),
      takesFrom: [worktree.cwd, path.join(this.commonDir, 'worktrees')],
    });
  }

  /** Deletes a worktree with all that is in it, and git's record of one that an earlier release linked. */
  async removeWorktree(dir: string): Promise<void> {
    const files = this.worktreeAt(dir);
    const mayBeLinked = statOf(this.commonDir, 'worktrees') !== undefined;
    // If the project has moved, git knows the worktree by its old path, which taking it up mends.
    if (mayBeLinked && !files.isReusable && statOf(dir, '.git')?.isFile()) await files.reopen();
    files.delete();
    if (!mayBeLinked) return;
    // Never `worktree prune`, which would also forget the user's worktrees on a disk that is away.
    await administration.run(() => this.git.ask(['worktree', 'remove', '--force', '--force', dir]));
  }
}
