import path from 'node:path';
import { Mutex, RouterError, shortCommit, type Environment } from '@cli-router/core/internal';
import {
  addBranch,
  branchTip,
  changedFiles,
  checkoutOfBranch,
  commitTree,
  emptyTree,
  headOf,
  moveBranch,
  occupant,
  statOf,
  treeOf,
  userIdentity,
  without,
  type Change,
  type Git,
} from '@cli-router/git/internal';
import { listFiles } from '../state/failure.js';
import { BRANCH_CHECKOUT } from './folders.js';
import { copyFiles, instructionFiles } from './included-files.js';
import { redoUnfinished } from './missing-work.js';
import { reopenNamed, resetOrRemove, type WorktreeParts } from './stage-work.js';
import type { Worktree } from './worktree.js';

/** Where a run on a branch keeps, while it is stopped, the plan files that it does not commit. */
export const KEPT_PLANS = 'uncommitted';

interface Parts extends WorktreeParts {
  readonly identity: Environment;
  /** The plan files that are never committed. */
  readonly plans: readonly string[];
}

/** The branch of a run with `--worktree`, and the worktree whose files it follows. */
export class RunBranch {
  readonly #commits = new Mutex();

  private constructor(
    private readonly parts: Parts,
    private readonly name: string,
    readonly worktree: Worktree,
  ) {}

  static async open(given: WorktreeParts, wanted: string, resumed: boolean): Promise<RunBranch> {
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

    const snapshot = await given.trees.attach().snapshot();
    const { branch, commit } = tip
      ? { branch: wanted, commit: tip }
      : await makeBranch(parts, wanted, snapshot);
    const withUntracked = await noteUntracked(parts, commit, snapshot);
    const opened = new RunBranch(parts, branch, parts.pool.named(BRANCH_CHECKOUT));
    const { worktree } = opened;
    if (tip) await opened.#requireNotCheckedOut();
    await resetOrRemove(worktree, commit, signal, { exactly: tip ? withUntracked : snapshot });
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
    await noteBaseWithUntracked(parts);
    return opened;
  }

  /** Commits the worktree's files, if they have changed. */
  commit(message: string): Promise<void> {
    return this.#commits.run(async () => {
      const { run, trees, plans } = this.parts;
      const { git } = trees.repository;
      const { files, dir, copied } = this.worktree;
      let snapshot = await this.worktree.snapshot();
      copyPlans(plans, dir, run.folder.path(KEPT_PLANS));
      const [tip, head] = await Promise.all([branchTip(git, this.name), headOf(files.git)]);
      if (tip && head && tip !== head) snapshot = await this.#takeIn({ from: head, to: tip });
      const { parent, untouched } = await this.#commitTouchedOriginals(tip ?? head, snapshot);
      const leftOut = [...copied, ...untouched];
      const commit = await commitIfChanged(this.parts, { parent, snapshot, message }, leftOut);
      if (commit !== tip) {
        await this.#requireNotCheckedOut();
        if (!(await moveBranch(git, this.name, { from: tip ?? '', to: commit })))
          throw new RouterError('git', `Something else has moved the branch ${this.name}.`);
      }
      await files.advance(commit);
    });
  }

  /**
   * An untracked file of the user's joins the branch only once the run changes it. It is first
   * committed as it was, so that the change merges after the user has committed that file too.
   */
  async #commitTouchedOriginals(
    tip: string | undefined,
    snapshot: string,
  ): Promise<{ parent: string | undefined; untouched: string[] }> {
    const { run, trees, identity } = this.parts;
    const { git } = trees.repository;
    const given = run.journal.state.git?.untracked;
    if (!given || tip === undefined) return { parent: tip, untouched: [] };
    const offBranch = await filesThatAre('added', git, { from: tip, to: given.to });
    const edited = await filesThatAre('modified', git, { from: given.to, to: snapshot });
    const files = [...(await filesThatAre('added', git, given))].filter((file) =>
      offBranch.has(file),
    );
    const touched = files.filter((file) => edited.has(file));
    const untouched = files.filter((file) => !edited.has(file));
    if (touched.length === 0) return { parent: tip, untouched };
    const { to } = await without(git, { from: given.to, to: tip }, touched);
    const message = 'Untracked files, as they were before the run changed them';
    return { parent: await commitTree(git, to, { parent: tip, message, identity }), untouched };
  }

  /** The user may commit to the branch while the run works, which its next commit must not take back. */
  async #takeIn(change: Change): Promise<string> {
    const clashes = await this.worktree.tree.apply(change);
    if (clashes.length === 0) return this.worktree.snapshot();
    throw new RouterError(
      'git',
      `The branch ${this.name} has new commits that clash with the run's work in ${listFiles(clashes)}. Put it back at ${shortCommit(change.from)} before 'cli-router resume'.`,
    );
  }

  /** Moving a branch that is checked out would make it look there as if the user had undone the run. */
  async #requireNotCheckedOut(): Promise<void> {
    const where = await checkoutOfBranch(this.worktree.repository.git, this.name);
    // An earlier release checked it out in the run's own worktree.
    if (where === undefined || path.basename(where) === BRANCH_CHECKOUT) return;
    throw new RouterError(
      'git',
      `The branch ${this.name} is checked out in ${where}. Switch to another branch there before 'cli-router resume'.`,
    );
  }
}

/** Starts the branch from the user's tracked files as they stand. */
async function makeBranch(
  parts: Parts,
  wanted: string,
  snapshot: string,
): Promise<{ branch: string; commit: string }> {
  const { run, trees } = parts;
  const { state } = run.journal;
  const { git } = trees.repository;
  if (state.attempts.length > 0 || state.parent)
    throw new RouterError(
      'git',
      `The branch ${wanted}, which held the work so far, is gone. Put it back before 'cli-router resume', or start a new run.`,
    );
  const parent = await headOf(git);
  const untracked = await untrackedIn(git, {
    from: parent ?? (await emptyTree(git)),
    to: snapshot,
  });
  const message = 'Uncommitted work at the start of the run';
  const commit = await commitIfChanged(parts, { parent, snapshot, message }, untracked);
  const branch = await addBranch(git, wanted, commit);
  run.journal.record({ type: 'branch_made', branch });
  return { branch, commit };
}

/**
 * Returns the branch's commit with the user's untracked files added, or `undefined` if there are
 * none. The worktree gets them, but no ref that a push would send.
 */
async function noteUntracked(
  { run, trees, plans }: Parts,
  commit: string,
  snapshot: string,
): Promise<string | undefined> {
  const { git } = trees.repository;
  const change = { from: commit, to: snapshot };
  const copiedApart = [...plans, ...(await instructionFiles(trees.repository))];
  // The run may have made a folder where the user has a file, or a file where they have a folder.
  const onlyOnBranch = [...(await filesThatAre('deleted', git, change))];
  const files = (await untrackedIn(git, change)).filter(
    (file) =>
      !copiedApart.includes(file) &&
      !onlyOnBranch.some((own) => own.startsWith(`${file}/`) || file.startsWith(`${own}/`)),
  );
  const { to } = await without(git, { from: snapshot, to: commit }, files);
  if (to !== commit) await trees.holder.holdPrivately(to);
  if (to !== commit || run.journal.state.git?.untracked)
    run.journal.record({ type: 'git_noted', git: { untracked: { from: commit, to } } });
  return to === commit ? undefined : to;
}

async function noteBaseWithUntracked({ run: { journal }, trees }: Parts): Promise<void> {
  const { git } = trees.repository;
  const { untracked, branch_base: parent } = journal.state.git ?? {};
  if (!untracked || parent === undefined) return;
  const { to } = await without(
    git,
    { from: untracked.to, to: parent },
    await filesThatAre('added', git, untracked),
  );
  const commit = await commitTree(git, to, { parent });
  await trees.holder.holdPrivately(commit);
  journal.record({ type: 'git_noted', git: { base_with_untracked: commit } });
}

/** The files that a change adds, and that the user's index does not have. */
async function untrackedIn(git: Git, change: Change): Promise<string[]> {
  const added = await filesThatAre('added', git, change);
  const tracked = new Set(added.size > 0 ? await git.list(['ls-files', '-z']) : []);
  return [...added].filter((file) => !tracked.has(file));
}

async function filesThatAre(
  status: 'added' | 'modified' | 'deleted',
  git: Git,
  change: Change,
): Promise<Set<string>> {
  const files = await changedFiles(git, change);
  return new Set(files.filter((file) => file.status === status).map((file) => file.path));
}

/** A commit of a snapshot, less the plans and `leftOut`: `parent` if that is one, else a new child of it. */
async function commitIfChanged(
  { trees, identity, plans }: Parts,
  { parent, snapshot, message }: { parent: string | undefined; snapshot: string; message: string },
  leftOut: readonly string[],
): Promise<string> {
  const { git } = trees.repository;
  const from = parent === undefined ? await emptyTree(git) : await treeOf(git, parent);
  const { to } = await without(git, { from, to: snapshot }, [...plans, ...leftOut]);
  const tree = await treeOf(git, to);
  if (parent !== undefined && tree === from) return parent;
  return commitTree(git, tree, { parent, message, identity });
}

/** The plan files that stay off the branch, from the top. */
async function uncommittedPlans({ run, trees }: WorktreeParts): Promise<string[]> {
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
    plans.filter((name) => occupant(from, name) === name && statOf(from, name)?.isFile()),
    from,
    to,
  );
}
