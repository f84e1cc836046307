import path from 'node:path';
import { oneLine, resolvePath, scheduled, type GraphNode } from '@cli-router/core/internal';
import { summarise, type Change } from '@cli-router/git/internal';
import { replaceFile, type AttemptRecord } from '@cli-router/store/internal';
import { idOf, keyOf, passedAttempt, progressOf } from '../state/run-state.js';
import type { WorkspaceContext } from './context.js';
import { BRANCH_CHECKOUT, forgetGoneWorktrees } from './folders.js';
import type { Isolation } from './isolation.js';
import { recoverWork, requireWork, type MainTree } from './missing-work.js';
import { RunBranch } from './run-branch.js';
import { StageWorktree } from './stage-worktree.js';
import { StashGuard } from './stash-guard.js';
import { Trees } from './trees.js';
import { UsersChanges } from './users-changes.js';
import { noteStart, saveWholeChange } from './whole-change.js';
import { checkoutOf, type Workspace } from './workspace.js';
import { Worktrees } from './worktrees.js';

/** What a run has only if it uses git. */
interface InGit extends MainTree {
  readonly trees: Trees;
  readonly worktrees: Worktrees;
  readonly stash: StashGuard;
  readonly branch: RunBranch | undefined;
}

/** Gives each stage its place to work, and brings its work home. */
export class Workspaces {
  readonly #run: WorkspaceContext;
  readonly #isolation: Isolation;
  readonly #open = new Map<string, StageWorktree>();
  #git: InGit | undefined;
  #usersChanges: UsersChanges | undefined;
  #main: Workspace;

  constructor(run: WorkspaceContext, isolation: Isolation) {
    this.#run = run;
    this.#isolation = isolation;
    this.#main = checkoutOf(run);
  }

  /** Where the run's work ends up. */
  get main(): Workspace {
    return this.#main;
  }

  async open(resumed: boolean): Promise<void> {
    const run = this.#run;
    if (!this.#isolation.repository) return;
    const trees = await Trees.open(run, this.#isolation.repository);
    const [worktrees, stash] = [new Worktrees(run, trees), new StashGuard(run, trees)];
    const { repository } = trees;
    const [name, lent] = [run.journal.state.branch, run.host.workspace];
    await stash.restore('this run was last at work');
    const branch = name === null ? undefined : await RunBranch.open(run, worktrees, name, resumed);
    const tree =
      branch?.tree ?? trees.attach(lent ? await repository.openWorktree(lent.dir) : repository.git);
    const isCheckout = !branch && !lent;
    this.#git = { repository, trees, worktrees, stash, branch, tree, isCheckout };
    this.#main = isCheckout ? checkoutOf(run, repository, tree) : worktrees.workspaceOf(tree);
    const tracksRun =
      !isCheckout || run.host.config.defaults.trackChanges || run.needsGit !== undefined;
    if (tracksRun) await noteStart(run, tree, trees);
    if (tracksRun && isCheckout) this.#usersChanges = new UsersChanges(run, tree, trees);
  }

  async enter(node: GraphNode): Promise<Workspace> {
    const [run, git] = [this.#run, this.#git];
    const shared = this.#isolation.overlapping.has(node);
    if (!git) return { ...this.#main, shared };
    await requireWork(run, git);
    // Work that is not yet merged needs its worktree back, even if the stage now runs alone.
    const isolated =
      node.raceOf !== undefined ||
      (shared && node.stage.access === 'edit') ||
      progressOf(run.journal.state, node).worktree;
    const worktree = isolated ? await this.#worktreeOf(node, git) : undefined;
    if (worktree ?? !git.isCheckout) await git.stash.enter(node, (worktree ?? git).tree.git);
    return worktree ?? { ...this.#main, shared };
  }

  /** Where a stage was working when its router was killed; `undefined` if that place is gone. */
  async reenter(node: GraphNode): Promise<Workspace | undefined> {
    const [run, worktrees] = [this.#run, this.#git?.worktrees];
    if (!worktrees || !progressOf(run.journal.state, node).worktree) return this.#main;
    const worktree = await StageWorktree.reopen({ run, worktrees, node });
    if (worktree) this.#open.set(node.key, worktree);
    return worktree;
  }

  /** Remembers what an attempt changed in the main tree, in case the tree loses it. */
  async noteWork(workspace: Workspace, attempt: AttemptRecord, change: Change): Promise<void> {
    if (workspace instanceof StageWorktree || attempt.access !== 'edit') return;
    await this.#git?.trees.holder.hold(change.to);
    const work = { key: keyOf(attempt), ...change, by: idOf(attempt) };
    this.#run.journal.record({ type: 'work_added', work });
  }

  /** Waits for something that does not touch the checkout: what changes there meanwhile is the user's. */
  async whileAway<Result>(away: () => Promise<Result> | Result): Promise<Result> {
    return this.#usersChanges ? this.#usersChanges.during(away) : away();
  }

  /** Takes a change in the checkout for the user's own. */
  async leaveOut(change: Change): Promise<void> {
    await this.#usersChanges?.leaveOut(change);
  }

  /** Saves the change in a node's worktree, and counts its lines and files. */
  async measure({ key }: GraphNode): Promise<{ diff: string | undefined; size: number }> {
    const worktree = this.#open.get(key);
    if (!worktree) return { diff: undefined, size: 0 };
    const { change, diff } = await worktree.save();
    const { files, insertions, deletions } = await summarise(worktree.tree.git, change);
    return { diff, size: files.length + insertions + deletions };
  }

  /** Brings the work of a stage that passed into the main tree, whole or not at all. */
  async merge(
    node: GraphNode,
    workspace: Workspace,
  ): Promise<{ diff: string | undefined; clashes: readonly string[] }> {
    const saved = workspace instanceof StageWorktree ? await workspace.save() : undefined;
    const clashes =
      (saved && (await this.#git?.tree.apply(saved.change, workspace.tree?.git))) ?? [];
    if (clashes.length > 0) return { diff: saved?.diff, clashes };
    if (saved?.diff !== undefined)
      this.#run.journal.record({
        type: 'work_added',
        work: { key: scheduled(node).key, ...saved.change },
      });
    // Before the commit, whose reset would look like the stage's.
    await this.#git?.stash.leave(node);
    await this.#commit(node.stage.id);
    return { diff: saved?.diff, clashes };
  }

  async leave({ key }: Pick<GraphNode, 'key'>): Promise<void> {
    const worktree = this.#open.get(key);
    this.#open.delete(key);
    await this.#git?.stash.leave({ key });
    await worktree?.close();
  }

  /** Clears away what a killed router left and no stage has taken up, and sees what work is there. */
  async finishRecovery(): Promise<void> {
    const [run, git] = [this.#run, this.#git];
    if (!git) return;
    const { worktrees, repository } = git;
    // A stage that has since been disabled may have the only copy of its work in one.
    for (const key of run.journal.state.progress.keys()) {
      const node = { key, stage: { id: key } };
      await (await StageWorktree.reopen({ run, worktrees, node }))?.close();
    }
    await forgetGoneWorktrees(repository, run.journal.state.git);
    for (const dir of worktrees.list()) {
      if (path.basename(dir) !== BRANCH_CHECKOUT) await repository.removeWorktree(dir);
    }
    // What is on a branch is the user's to edit while the run is stopped.
    if (!git.branch) await recoverWork(run, git);
  }

  /** The path from the top of the tree of a file that the config names, if it lies in the tree. */
  pathInTree(file: string): string | undefined {
    return this.#git?.trees.pathsOf([file])[0];
  }

  /** The absolute path, at a workspace, of a file that the config names. */
  locate(file: string, { tree }: Workspace = this.#main): string {
    const relative = this.pathInTree(file);
    return tree && relative ? path.join(tree.git.cwd, relative) : resolvePath(file, this.#run.host);
  }

  async writeOutput(workspace: Workspace, file: string, copyOf: string): Promise<void> {
    const write = (): void =>
      replaceFile(this.locate(file, workspace), { copyOf }, { tag: this.#run.folder.id });
    if (workspace.tree) await workspace.tree.write(this.pathInTree(file), write);
    else write();
  }

  saveDiff(
    change: Change,
    name: () => string,
    owner: string,
    tree = this.#main.tree,
  ): Promise<string> | undefined {
    return tree && this.#git?.trees.saveDiff(tree, change, name, owner);
  }

  /** @throws {RouterError} if every stage has passed, and the tree lacks the work of one. */
  async close(): Promise<void> {
    const [run, git] = [this.#run, this.#git];
    if (!git) return;
    const keys = new Set([...this.#open.keys(), ...git.stash.watched]);
    for (const key of keys) await this.leave({ key });
    await this.#commit('Unfinished work');
    const ended = await saveWholeChange(run, git.tree, git.trees);
    if (git.branch) await git.worktrees.saveUntracked(git.tree);
    if (ended) run.journal.record(ended);
    if (git.branch) await git.worktrees.remove(git.tree);
    git.worktrees.close();
    if (!run.graph.nodes.every((node) => passedAttempt(run.journal.state, node))) return;
    await requireWork(run, git);
    const { work, trees } = run.journal.state;
    if (work) run.journal.record({ type: 'work_forgotten', keys: work.map(({ key }) => key) });
    // `undo` still needs the two ends of the whole change.
    await git.trees.holder.release([trees?.base, trees?.last].filter((id) => id !== undefined));
  }

  async #worktreeOf(node: GraphNode, { worktrees, tree }: InGit): Promise<StageWorktree> {
    const open = this.#open.get(node.key);
    // Its loss was dealt with in the round that opened it.
    if (open) open.lost = undefined;
    const worktree = open ?? (await StageWorktree.open({ run: this.#run, worktrees, node }, tree));
    this.#open.set(node.key, worktree);
    return worktree;
  }

  async #commit(subject: string): Promise<void> {
    const { user_prompt, workflow, run_id } = this.#run.journal.state;
    await this.#git?.branch?.commit(
      `${subject}: ${oneLine(user_prompt || (workflow ?? ''), 60)}\n\nCLI-Router run ${run_id}`,
    );
  }
}
