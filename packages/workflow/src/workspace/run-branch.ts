import path from 'node:path';
import { Mutex, RouterError, type Environment } from '@cli-router/core/internal';
import {
  addBranch,
  branchTip,
  commitTree,
  statOf,
  treeOf,
  userIdentity,
  without,
  type Git,
  type WorkingTree,
} from '@cli-router/git/internal';
import type { WorkspaceContext } from './context.js';
import { BRANCH_CHECKOUT } from './folders.js';
import { redoUnfinished } from './lost-work.js';
import { copyFiles, KEPT_PLANS, uncommittedPlans } from './plan-files.js';
import type { Worktrees } from './worktrees.js';

interface Parts {
  readonly run: WorkspaceContext;
  readonly worktrees: Worktrees;
  readonly identity: Environment;
  /** The plan files that are never committed. */
  readonly plans: readonly string[];
}

/** The branch and the checkout of a run with `--worktree`. */
export class RunBranch {
  readonly tree: WorkingTree;
  readonly #name: string;
  readonly #parts: Parts;
  readonly #commits = new Mutex();

  private constructor(parts: Parts, name: string, tree: WorkingTree) {
    this.#parts = parts;
    this.#name = name;
    this.tree = tree;
  }

  static async open(
    run: WorkspaceContext,
    worktrees: Worktrees,
    wanted: string,
    resumed: boolean,
  ): Promise<RunBranch> {
    const { journal, folder, host } = run;
    const { repository } = worktrees.trees;
    const [identity, plans] = await Promise.all([
      userIdentity(repository.git),
      uncommittedPlans(run, worktrees.trees),
    ]);
    const parts = { run, worktrees, identity, plans };
    const tip =
      resumed || journal.state.parent ? await branchTip(repository.git, wanted) : undefined;
    const left = worktrees.find(BRANCH_CHECKOUT);
    // The first tree is noted once the checkout is whole, and the last before it is removed.
    const { trees } = journal.state;
    if (trees && !trees.last) {
      if (left !== undefined) return new RunBranch(parts, wanted, await worktrees.reopen(left));
      redoUnfinished(run, 'the worktree that had its work was deleted');
      if (tip) journal.record({ type: 'checkout_lost', last: await treeOf(repository.git, tip) });
    }
    if (resumed) await worktrees.forget(BRANCH_CHECKOUT);

    const { branch, snapshot } = tip ? { branch: wanted } : await makeBranch(parts, wanted);
    const tree = await worktrees.build(BRANCH_CHECKOUT, { branch }, snapshot);
    const keepers = [folder.id, journal.state.parent?.run_id].filter((id) => id !== undefined);
    const kept = keepers
      .map((id) => path.resolve(folder.dir, '..', id, KEPT_PLANS))
      .find((dir) => statOf(dir));
    if (tip) copyFiles(plans, kept ?? repository.git.cwd, tree.git.cwd);
    const opened = new RunBranch(parts, branch, tree);
    if (host.config.defaults.worktreeSetup !== undefined)
      await opened.commit('Made by worktree_setup');
    if (journal.state.attempts.length === 0) {
      const branch_base =
        journal.state.parent?.branch_base ?? (await branchTip(repository.git, branch));
      journal.record({ type: 'git_noted', git: { branch_base } });
    }
    return opened;
  }

  commit(message: string): Promise<void> {
    return this.#commits.run(async () => {
      const { git } = this.tree;
      const { run, worktrees, plans } = this.#parts;
      // The next agent needs git and a folder to write in, whatever the last one did to them.
      const folder = statOf(git.cwd);
      if (folder && !(statOf(git.cwd, '.git')?.isFile() && folder.mode & 0o200))
        await worktrees.trees.repository.reopenWorktree(git.cwd);
      const snapshot = await this.tree.snapshot();
      copyFiles(plans, git.cwd, run.folder.path(KEPT_PLANS));
      // An agent may have checked out another branch, which is not ours to move.
      await git.run(['symbolic-ref', 'HEAD', `refs/heads/${this.#name}`]);
      await git.run([
        'reset',
        '--quiet',
        await commitIfChanged(this.#parts, git, snapshot, message),
      ]);
    });
  }
}

/** Starts the branch from the user's files as they stand. */
async function makeBranch(
  parts: Parts,
  wanted: string,
): Promise<{ branch: string; snapshot?: string }> {
  const { journal } = parts.run;
  const { trees } = parts.worktrees;
  const { git } = trees.repository;
  if (journal.state.attempts.length > 0 || journal.state.parent)
    throw new RouterError(
      'git',
      `The branch ${wanted}, which held the work so far, is gone. Put it back before 'cli-router resume', or start a new run.`,
    );
  const snapshot = await trees.attach(git).snapshot();
  const message = 'Uncommitted work at the start of the run';
  const branch = await addBranch(git, wanted, await commitIfChanged(parts, git, snapshot, message));
  journal.record({ type: 'branch_made', branch });
  return { branch, snapshot };
}

/** A commit of a snapshot less the plans: HEAD if it is one, else a new child of it. */
async function commitIfChanged(
  { identity, plans }: Parts,
  git: Git,
  snapshot: string,
  message: string,
): Promise<string> {
  const [parent, parentTree] =
    (await git.ask(['rev-parse', 'HEAD', 'HEAD^{tree}']))?.split('\n') ?? [];
  const from = parentTree ?? (await git.run(['mktree']));
  const tree = await treeOf(git, (await without(git, { from, to: snapshot }, plans)).to);
  if (parent !== undefined && parentTree === tree) return parent;
  return commitTree(git, tree, { parent, message, identity });
}
