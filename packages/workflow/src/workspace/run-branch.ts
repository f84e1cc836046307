import path from 'node:path';
import { Mutex, RouterError, shortCommit, type Environment } from '@cli-router/core/internal';
import {
  addBranch,
  branchTip,
  checkoutOfBranch,
  commitTree,
  headOf,
  moveBranch,
  statOf,
  treeOf,
  userIdentity,
  without,
  type Change,
} from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import { listFiles } from '../state/failure.js';
import { BRANCH_CHECKOUT } from './folders.js';
import { copyFiles, instructionFiles } from './included-files.js';
import { redoUnfinished } from './missing-work.js';
import { reopenNamed, resetOrRemove, type WorktreeParts } from './stage-work.js';
import type { Worktree } from './worktree.js';

/** Where a run on a branch keeps, while it is stopped, the plan files that it does not commit. */
export const KEPT_PLANS = 'uncommitted';

interface BranchParts extends WorktreeParts {
  readonly run: WorktreeParts['run'] & Uses<'graph' | 'planFile' | 'plan'>;
}

interface Parts extends BranchParts {
  readonly identity: Environment;
  /** The plan files that are never committed. */
  readonly plans: readonly string[];
}

/** The branch of a run with `--worktree`, and the worktree whose files it follows. */
export class RunBranch {
  readonly worktree: Worktree;
  readonly #name: string;
  readonly #parts: Parts;
  readonly #commits = new Mutex();

  private constructor(parts: Parts, name: string, worktree: Worktree) {
    this.#parts = parts;
    this.#name = name;
    this.worktree = worktree;
  }

  static async open(given: BranchParts, wanted: string, resumed: boolean): Promise<RunBranch> {
    const { journal, folder, host, signal } = given.run;
    const { git } = given.trees.repository;
    const [identity, plans] = await Promise.all([userIdentity(git), uncommittedPlans(given)]);
    const parts = { ...given, identity, plans };
    const tip = resumed || journal.state.parent ? await branchTip(git, wanted) : undefined;
    // The first tree is noted once the worktree is whole, and the last before it is removed.
    const { trees } = journal.state;
    if (trees && !trees.last) {
      const left = await reopenNamed(parts, BRANCH_CHECKOUT);
      if (left) return new RunBranch(parts, wanted, left);
      redoUnfinished(given.run, 'the worktree that had its work was deleted');
      if (tip) journal.record({ type: 'checkout_lost', last: await treeOf(git, tip) });
    }

    const { branch, commit, snapshot } = tip
      ? { branch: wanted, commit: tip }
      : await makeBranch(parts, wanted);
    const opened = new RunBranch(parts, branch, parts.pool.named(BRANCH_CHECKOUT));
    const { worktree } = opened;
    if (tip) await opened.#requireNotCheckedOut();
    await resetOrRemove(worktree, commit, signal, { exactly: snapshot });
    const kept = [folder.id, journal.state.parent?.run_id ?? []]
      .flat()
      .map((id) => path.resolve(folder.dir, '..', id, KEPT_PLANS))
      .find((dir) => statOf(dir));
    if (tip) copyPlans(plans, kept ?? git.cwd, worktree.dir);
    if (host.config.defaults.worktreeSetup !== undefined)
      await opened.commit('Made by worktree_setup');
    if (journal.state.attempts.length === 0) {
      const branch_base = journal.state.parent?.branch_base ?? (await branchTip(git, branch));
      journal.record({ type: 'git_noted', git: { branch_base } });
    }
    return opened;
  }

  /** Commits the worktree's files, if they have changed. */
  commit(message: string): Promise<void> {
    return this.#commits.run(async () => {
      const { run, trees, plans } = this.#parts;
      const { git } = trees.repository;
      const { files, dir, copied } = this.worktree;
      let snapshot = await this.worktree.snapshot();
      copyPlans(plans, dir, run.folder.path(KEPT_PLANS));
      const [tip, head] = await Promise.all([branchTip(git, this.#name), headOf(files.git)]);
      if (tip && head && tip !== head) snapshot = await this.#takeIn({ from: head, to: tip });
      const commit = await commitIfChanged(
        this.#parts,
        { parent: tip ?? head, snapshot, message },
        copied,
      );
      if (commit !== tip) {
        await this.#requireNotCheckedOut();
        if (!(await moveBranch(git, this.#name, { from: tip ?? '', to: commit })))
          throw new RouterError('git', `Something else has moved the branch ${this.#name}.`);
      }
      await files.advance(commit);
    });
  }

  /** The user may commit to the branch while the run works, which its next commit must not take back. */
  async #takeIn(change: Change): Promise<string> {
    const clashes = await this.worktree.tree.apply(change);
    if (clashes.length === 0) return this.worktree.snapshot();
    throw new RouterError(
      'git',
      `The branch ${this.#name} has new commits that clash with the run's work in ${listFiles(clashes)}. Put it back at ${shortCommit(change.from)} before 'cli-router resume'.`,
    );
  }

  /** Moving it would make that checkout look as if the user had undone the run. */
  async #requireNotCheckedOut(): Promise<void> {
    const where = await checkoutOfBranch(this.worktree.repository.git, this.#name);
    // An earlier release checked it out in the run's own worktree.
    if (where === undefined || path.basename(where) === BRANCH_CHECKOUT) return;
    throw new RouterError(
      'git',
      `The branch ${this.#name} is checked out in ${where}. Switch to another branch there before 'cli-router resume'.`,
    );
  }
}

/** Starts the branch from the user's files as they stand. */
async function makeBranch(
  parts: Parts,
  wanted: string,
): Promise<{ branch: string; commit: string; snapshot?: string }> {
  const { run, trees } = parts;
  const { state } = run.journal;
  const { git } = trees.repository;
  if (state.attempts.length > 0 || state.parent)
    throw new RouterError(
      'git',
      `The branch ${wanted}, which held the work so far, is gone. Put it back before 'cli-router resume', or start a new run.`,
    );
  const [snapshot, parent, instructions] = await Promise.all([
    trees.attach(git).snapshot(),
    headOf(git),
    instructionFiles(trees.repository),
  ]);
  const message = 'Uncommitted work at the start of the run';
  const commit = await commitIfChanged(parts, { parent, snapshot, message }, instructions);
  const branch = await addBranch(git, wanted, commit);
  run.journal.record({ type: 'branch_made', branch });
  return { branch, commit, snapshot };
}

/** A commit of a snapshot, less the plans and `leftOut`: `parent` if that is one, else a new child of it. */
async function commitIfChanged(
  { trees, identity, plans }: Parts,
  { parent, snapshot, message }: { parent: string | undefined; snapshot: string; message: string },
  leftOut: readonly string[],
): Promise<string> {
  const { git } = trees.repository;
  const from = parent === undefined ? await git.run(['mktree']) : await treeOf(git, parent);
  const { to } = await without(git, { from, to: snapshot }, [...plans, ...leftOut]);
  const tree = await treeOf(git, to);
  if (parent !== undefined && tree === from) return parent;
  return commitTree(git, tree, { parent, message, identity });
}

/** The plan files that stay off the branch, from the top. */
async function uncommittedPlans({ run, trees }: BranchParts): Promise<string[]> {
  const { host, graph, planFile, plan } = run;
  const written = graph.nodes.map(({ stage }) =>
    stage.updatesPlan ? stage.outputFile : undefined,
  );
  const ofPlanner = trees.pathsOf([planFile, ...written]);
  const kept: string[] = [];
  for (const file of new Set([...ofPlanner, ...trees.pathsOf([plan?.path])])) {
    const isLeftOut =
      (!host.config.defaults.commitPlan && ofPlanner.includes(file)) ||
      (await trees.repository.git.ask(['check-ignore', '--quiet', '--', `./${file}`])) !==
        undefined;
    if (isLeftOut) kept.push(file);
  }
  return kept;
}

/** An agent may have put a link to any file of the user's in a plan's place. */
function copyPlans(plans: readonly string[], from: string, to: string): void {
  copyFiles(
    plans.filter((name) => statOf(from, name)?.isFile()),
    from,
    to,
  );
}
