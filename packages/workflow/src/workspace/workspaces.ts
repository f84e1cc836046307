import path from 'node:path';
import { oneLine, resolvePath, type GraphNode } from '@cli-router/core';
import { replaceFile } from '@cli-router/store';
import type { Change } from '../git/trees.js';
import type { WorkspaceContext } from './context.js';
import { progressOf } from '../state/run-state.js';
import type { Isolation } from './isolation.js';
import { RunBranch } from './run-branch.js';
import type { Workspace } from './workspace.js';
import { StageWorktree } from './stage-worktree.js';
import { noteEnd, noteStart } from './whole-change.js';
import { BRANCH_CHECKOUT, Worktrees, worktreesIn } from './worktrees.js';

/** Gives each stage its place to work, and brings its work home. */
export class Workspaces {
  readonly #run: WorkspaceContext;
  readonly #overlapping: ReadonlySet<GraphNode>;
  readonly #worktrees: Worktrees | undefined;
  readonly #open = new Map<GraphNode, StageWorktree>();
  #branch: RunBranch | undefined;
  #main: Workspace;

  constructor(run: WorkspaceContext, { repository, overlapping }: Isolation) {
    this.#run = run;
    this.#overlapping = overlapping;
    this.#worktrees = repository && new Worktrees(run, repository);
    const { cwd, env } = run.host;
    this.#main = { place: { cwd, env }, tree: undefined, shared: false, clashes: [] };
  }

  async open(resumed: boolean): Promise<void> {
    const worktrees = this.#worktrees;
    if (!worktrees) return;
    const { branch } = this.#run.journal.state;
    if (branch !== null) this.#branch = await RunBranch.open(this.#run, worktrees, branch, resumed);
    const tree = this.#branch?.tree ?? worktrees.attach(worktrees.repository.git);
    this.#main = { ...this.#main, tree, ...(this.#branch && { place: worktrees.placeIn(tree) }) };
    if (this.#branch ?? this.#run.host.config.defaults.trackChanges)
      await noteStart(this.#run, tree, worktrees.repository);
  }

  async enter(node: GraphNode): Promise<Workspace> {
    const [run, worktrees, main] = [this.#run, this.#worktrees, this.#main.tree];
    const shared = this.#overlapping.has(node);
    // Work that is not yet merged needs its worktree back, even if the stage now runs alone.
    const isolated =
      (shared && node.stage.access === 'edit') || progressOf(run.journal.state, node).worktree;
    if (!isolated || !worktrees || !main) return { ...this.#main, shared };
    const worktree =
      this.#open.get(node) ?? (await StageWorktree.open({ run, worktrees, node }, main));
    this.#open.set(node, worktree);
    return worktree;
  }

  /** Where a stage was working when its router was killed; `undefined` if that place is gone. */
  async reenter(node: GraphNode): Promise<Workspace | undefined> {
    const [run, worktrees] = [this.#run, this.#worktrees];
    if (!worktrees || !progressOf(run.journal.state, node).worktree) return this.#main;
    const worktree = await StageWorktree.reopen({ run, worktrees, node });
    if (worktree) this.#open.set(node, worktree);
    return worktree;
  }

  /** Brings the work of a stage that passed into the main tree, whole or not at all. */
  async merge(
    node: GraphNode,
    workspace: Workspace,
  ): Promise<{ diff: string | undefined; clashes: readonly string[] }> {
    const saved = workspace instanceof StageWorktree ? await workspace.save() : undefined;
    const clashes = (saved && (await this.#main.tree?.apply(saved.change))) ?? [];
    if (clashes.length === 0) await this.#commit(node.stage.id);
    return { diff: saved?.diff, clashes };
  }

  async leave(node: GraphNode): Promise<void> {
    const worktree = this.#open.get(node);
    this.#open.delete(node);
    await worktree?.close();
  }

  /** Removes the worktrees that a killed router left and no stage of today's graph has taken up. */
  async removeLeftovers(): Promise<void> {
    const [run, worktrees] = [this.#run, this.#worktrees];
    if (!worktrees) return;
    // A stage that has since been disabled may have the only copy of its work in one.
    for (const key of run.journal.state.progress.keys()) {
      const worktree = await StageWorktree.reopen({
        run,
        worktrees,
        node: { key, stage: { id: key } },
      });
      await worktree?.close();
    }
    for (const name of worktreesIn(run.folder.dir)) {
      if (name !== BRANCH_CHECKOUT)
        await worktrees.repository.removeWorktree(run.folder.path(name));
    }
  }

  /** The absolute path, at a workspace, of a file that the config names. */
  locate(file: string, { tree }: Workspace = this.#main): string {
    const relative = this.#worktrees?.pathInTree(file);
    return tree && relative ? path.join(tree.git.cwd, relative) : resolvePath(file, this.#run.host);
  }

  async writeOutput(workspace: Workspace, file: string, copyOf: string): Promise<void> {
    const write = (): void =>
      replaceFile(this.locate(file, workspace), { copyOf }, { tag: this.#run.folder.id });
    if (workspace.tree) await workspace.tree.write(this.#worktrees?.pathInTree(file), write);
    else write();
  }

  saveDiff(change: Change, name: () => string, owner: string): Promise<string> | undefined {
    return this.#worktrees?.saveDiff(change, name, owner);
  }

  async close(): Promise<void> {
    for (const node of [...this.#open.keys()]) await this.leave(node);
    if (!this.#worktrees || !this.#main.tree) return;
    await this.#commit('Unfinished work');
    await noteEnd(this.#run, this.#main.tree, this.#worktrees);
    await this.#branch?.close();
  }

  async #commit(subject: string): Promise<void> {
    if (!this.#branch) return;
    const { user_prompt, workflow, run_id } = this.#run.journal.state;
    await this.#branch.commit(
      `${subject}: ${oneLine(user_prompt || (workflow ?? ''), 60)}\n\nCLI-Router run ${run_id}`,
    );
  }
}
