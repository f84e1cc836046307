import fs from 'node:fs';
import path from 'node:path';
import { RouterError, type Environment } from '@cli-router/core';
import { commitTree, ROUTER_IDENTITY } from '../git/trees.js';
import type { WorkingTree } from '../git/working-tree.js';
import { Mutex } from '@cli-router/core/internal';
import type { WorkspaceContext } from './context.js';
import { BRANCH_CHECKOUT, type Worktrees } from './worktrees.js';

/** The branch and the checkout of a run with `--worktree`. */
export class RunBranch {
  readonly tree: WorkingTree;
  readonly #name: string;
  readonly #worktrees: Worktrees;
  readonly #identity: Environment;
  readonly #commits = new Mutex();

  private constructor(
    name: string,
    worktrees: Worktrees,
    tree: WorkingTree,
    identity: Environment,
  ) {
    this.#name = name;
    this.#worktrees = worktrees;
    this.tree = tree;
    this.#identity = identity;
  }

  static async open(
    { folder, journal, host }: WorkspaceContext,
    worktrees: Worktrees,
    wanted: string,
    resumed: boolean,
  ): Promise<RunBranch> {
    const { repository } = worktrees;
    const { git } = repository;
    const identity =
      (await git.ask(['var', 'GIT_COMMITTER_IDENT'])) === undefined ? ROUTER_IDENTITY : {};
    const dir = folder.path(BRANCH_CHECKOUT);
    const { trees, attempts } = journal.state;
    if (fs.existsSync(dir)) {
      const left = worktrees.attach(await repository.reopenWorktree(dir));
      // The first tree is noted once the checkout is whole; one without it was cut short.
      if (trees && !trees.last) return new RunBranch(wanted, worktrees, left, identity);
      await repository.removeWorktree(dir);
    }
    let branch = wanted;
    if (!resumed || !(await repository.hasBranch(branch))) {
      if (attempts.length > 0)
        throw new RouterError('git', `The branch ${branch}, which held this run's work, is gone.`);
      const message = 'Uncommitted work at the start of the run';
      const start = await commitIfChanged(worktrees.attach(git), message, identity);
      // A run in another folder of this repository may have started in the same second.
      for (let n = 2; !(await repository.addBranch(branch, start)); n++) branch = `${wanted}.${n}`;
      journal.record({ type: 'branch_made', branch });
    }
    const tree = await worktrees.build(BRANCH_CHECKOUT, { branch });
    const opened = new RunBranch(branch, worktrees, tree, identity);
    if (host.config.defaults.worktreeSetup !== undefined)
      await opened.commit('Made by worktree_setup');
    return opened;
  }

  commit(message: string): Promise<void> {
    return this.#commits.run(async () => {
      const { git } = this.tree;
      // The next agent needs git here, even if the last one removed or replaced `.git`.
      if (!fs.lstatSync(path.join(git.cwd, '.git'), { throwIfNoEntry: false })?.isFile())
        await this.#worktrees.repository.reopenWorktree(git.cwd);
      // An agent may have checked out another branch, which is not ours to move.
      await git.run(['symbolic-ref', 'HEAD', `refs/heads/${this.#name}`]);
      await git.run([
        'reset',
        '--quiet',
        await commitIfChanged(this.tree, message, this.#identity),
      ]);
    });
  }

  close(): Promise<void> {
    return this.#worktrees.remove(this.tree);
  }
}

/** A commit that holds the files as they stand: HEAD if it does, else a new child of it. */
async function commitIfChanged(
  files: WorkingTree,
  message: string,
  identity: Environment,
): Promise<string> {
  const tree = await files.snapshot();
  const [parent, parentTree] =
    (await files.git.ask(['rev-parse', 'HEAD', 'HEAD^{tree}']))?.split('\n') ?? [];
  if (parent !== undefined && parentTree === tree) return parent;
  return commitTree(files.git, tree, { parent, message, identity });
}
