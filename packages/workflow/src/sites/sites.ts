import path from 'node:path';
import { oneLine, resolvePath, type GraphNode } from '@cli-router/core';
import { replaceFile } from '@cli-router/store';
import type { Change } from '../git/trees.js';
import type { RunBase } from '../run/run.js';
import type { Isolation } from './isolation.js';
import { RunBranch } from './run-branch.js';
import type { Site } from './site.js';
import { StageWorktree } from './stage-worktree.js';
import { noteEnd, noteStart } from './whole-change.js';
import { BRANCH_CHECKOUT, Workshop, worktreesIn } from './workshop.js';

/** Gives each stage its place to work, and brings its work home. */
export class Sites {
  readonly #run: RunBase;
  readonly #overlapping: ReadonlySet<GraphNode>;
  readonly #workshop: Workshop | undefined;
  readonly #worktrees = new Map<GraphNode, StageWorktree>();
  #branch: RunBranch | undefined;
  #main: Site;

  constructor(run: RunBase, { repository, overlapping }: Isolation) {
    this.#run = run;
    this.#overlapping = overlapping;
    this.#workshop = repository && new Workshop(run, repository);
    const { cwd, env } = run.host;
    this.#main = { place: { cwd, env }, tree: undefined, shared: false, clashes: [] };
  }

  async open(resumed: boolean): Promise<void> {
    const workshop = this.#workshop;
    if (!workshop) return;
    const { branch } = this.#run.ledger.manifest;
    if (branch !== null) this.#branch = await RunBranch.open(this.#run, workshop, branch, resumed);
    const tree = this.#branch?.tree ?? workshop.attach(workshop.repository.git);
    this.#main = { ...this.#main, tree, ...(this.#branch && { place: workshop.placeIn(tree) }) };
    if (this.#branch ?? this.#run.host.config.defaults.trackChanges)
      await noteStart(this.#run, tree, workshop.repository);
  }

  async enter(node: GraphNode): Promise<Site> {
    const [run, workshop, main] = [this.#run, this.#workshop, this.#main.tree];
    const shared = this.#overlapping.has(node);
    // Work that is not yet merged needs its worktree back, even if the stage now runs alone.
    const isolated = (shared && node.stage.access === 'edit') || run.ledger.progress(node).worktree;
    if (!isolated || !workshop || !main) return { ...this.#main, shared };
    const worktree =
      this.#worktrees.get(node) ?? (await StageWorktree.open({ run, workshop, node }, main));
    this.#worktrees.set(node, worktree);
    return worktree;
  }

  /** Where a stage was working when its router was killed; `undefined` if that place is gone. */
  async reenter(node: GraphNode): Promise<Site | undefined> {
    const [run, workshop] = [this.#run, this.#workshop];
    if (!workshop || !run.ledger.progress(node).worktree) return this.#main;
    const worktree = await StageWorktree.reopen({ run, workshop, node });
    if (worktree) this.#worktrees.set(node, worktree);
    return worktree;
  }

  hasMergeStep(site: Site): boolean {
    return site instanceof StageWorktree || this.#branch !== undefined;
  }

  /** Brings the work of a stage that passed into the main tree, whole or not at all. */
  async land(
    node: GraphNode,
    site: Site,
  ): Promise<{ diff: string | undefined; clashes: readonly string[] }> {
    const saved = site instanceof StageWorktree ? await site.save() : undefined;
    const clashes = (saved && (await this.#main.tree?.apply(saved.change))) ?? [];
    if (clashes.length === 0) await this.#commit(node.stage.id);
    return { diff: saved?.diff, clashes };
  }

  async leave(node: GraphNode): Promise<void> {
    const worktree = this.#worktrees.get(node);
    this.#worktrees.delete(node);
    await worktree?.close();
  }

  /** Removes the worktrees that a killed router left and no stage of today's graph has taken up. */
  async removeLeftovers(): Promise<void> {
    const [run, workshop] = [this.#run, this.#workshop];
    if (!workshop) return;
    // A stage that has since been disabled may have the only copy of its work in one.
    for (const { key } of run.ledger.manifest.progress.stages) {
      const worktree = await StageWorktree.reopen({
        run,
        workshop,
        node: { key, stage: { id: key } },
      });
      await worktree?.close();
    }
    for (const name of worktreesIn(run.folder.dir)) {
      if (name !== BRANCH_CHECKOUT) await workshop.repository.removeWorktree(run.folder.path(name));
    }
  }

  /** The absolute path, at a site, of a file that the config names. */
  locate(file: string, { tree }: Site = this.#main): string {
    const relative = this.#workshop?.pathInTree(file);
    return tree && relative ? path.join(tree.git.cwd, relative) : resolvePath(file, this.#run.host);
  }

  async writeOutput(site: Site, file: string, copyOf: string): Promise<void> {
    const write = (): void =>
      replaceFile(this.locate(file, site), { copyOf }, { tag: this.#run.folder.id });
    if (site.tree) await site.tree.write(this.#workshop?.pathInTree(file), write);
    else write();
  }

  saveDiff(change: Change, name: () => string, owner: string): Promise<string> | undefined {
    return this.#workshop?.saveDiff(change, name, owner);
  }

  async close(): Promise<void> {
    for (const node of [...this.#worktrees.keys()]) await this.leave(node);
    if (!this.#workshop || !this.#main.tree) return;
    await this.#commit('Unfinished work');
    await noteEnd(this.#run, this.#main.tree, this.#workshop);
    await this.#branch?.close();
  }

  async #commit(subject: string): Promise<void> {
    if (!this.#branch) return;
    const { user_prompt, workflow, run_id } = this.#run.ledger.manifest;
    await this.#branch.commit(
      `${subject}: ${oneLine(user_prompt || (workflow ?? ''), 60)}\n\nCLI-Router run ${run_id}`,
    );
  }
}
