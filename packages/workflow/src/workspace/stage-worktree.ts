import fs from 'node:fs';
import type { Place } from '@cli-router/core';
import { areStored, commitTree, headOf, type Change } from '../git/trees.js';
import type { WorkingTree } from '../git/working-tree.js';
import type { WorkspaceContext } from './context.js';
import { attemptsOf, idOf, passedAttempt, progressOf, roundOf } from '../state/run-state.js';
import type { Workspace } from './workspace.js';
import { WORKTREE_SUFFIX, type Worktrees } from './worktrees.js';

interface Parts {
  readonly run: WorkspaceContext;
  readonly worktrees: Worktrees;
  /** A node of the graph, or what is known of one that has left it. */
  readonly node: { readonly key: string; readonly stage: { readonly id: string } };
}

/** The worktree of one stage. The journal always says where the only copy of its work is. */
export class StageWorktree implements Workspace {
  readonly place: Place;
  readonly tree: WorkingTree;
  readonly shared = false;
  readonly clashes: readonly string[];
  readonly #parts: Parts;
  readonly #record: { readonly dir: string; readonly base: string };

  private constructor(
    parts: Parts,
    tree: WorkingTree,
    record: { dir: string; base: string },
    clashes: string[],
  ) {
    this.place = parts.worktrees.placeIn(tree);
    this.tree = tree;
    this.clashes = clashes;
    this.#parts = parts;
    this.#record = record;
  }

  /** Made from the main tree as it stands, with any work that the stage has not yet merged. */
  static async open(parts: Parts, main: WorkingTree): Promise<StageWorktree> {
    const { run, worktrees, node } = parts;
    const [start, parent] = await Promise.all([main.snapshot(), headOf(main.git)]);
    const dir = run.folder.name([node.stage.id], WORKTREE_SUFFIX);
    const tree = await worktrees.build(dir, {
      commit: await commitTree(main.git, start, { parent }),
    });
    // What the set-up command made is not the stage's work.
    const base =
      run.host.config.defaults.worktreeSetup === undefined ? start : await tree.snapshot();
    const earlier = progressOf(run.journal.state, node).worktree;
    const clashes = earlier?.tree
      ? await bringBack(tree, { from: earlier.base, to: earlier.tree })
      : [];
    run.journal.record({ type: 'worktree_noted', key: node.key, worktree: { dir, base } });
    return new StageWorktree(parts, tree, { dir, base }, clashes);
  }

  /** The worktree that a killed router left open, if there is one. */
  static async reopen(parts: Parts): Promise<StageWorktree | undefined> {
    const { run, worktrees, node } = parts;
    const record = progressOf(run.journal.state, node).worktree;
    if (!record || record.tree !== undefined) return undefined;
    const dir = run.folder.path(record.dir);
    if (!fs.existsSync(dir)) return undefined;
    const tree = worktrees.attach(await worktrees.repository.reopenWorktree(dir));
    return new StageWorktree(parts, tree, record, []);
  }

  /** Saves the stage's whole change as `<stage>.diff`. */
  async save(): Promise<{ change: Change; diff: string | undefined }> {
    const { run, worktrees, node } = this.#parts;
    const change = { from: this.#record.base, to: await this.tree.snapshot() };
    const round = roundOf(run.journal.state, node);
    const name = (): string =>
      run.folder.name([node.stage.id, ...(round > 1 ? [`round-${round}`] : [])], '.diff');
    const diff =
      change.from === change.to ? undefined : await worktrees.saveDiff(change, name, node.stage.id);
    return { change, diff };
  }

  async close(): Promise<void> {
    const { run, worktrees, node } = this.#parts;
    if (passedAttempt(run.journal.state, node)) {
      await this.tree.snapshot();
      run.journal.record({ type: 'worktree_merged', key: node.key });
    } else {
      const { change, diff } = await this.save();
      const last = attemptsOf(run.journal.state, node).at(-1);
      if (last && last.artifacts.diff === undefined && diff !== undefined)
        run.journal.record({ type: 'diff_saved', id: idOf(last), diff });
      const worktree = { ...this.#record, tree: change.to };
      run.journal.record({ type: 'worktree_noted', key: node.key, worktree });
    }
    await worktrees.remove(this.tree);
  }
}

async function bringBack(tree: WorkingTree, work: Change): Promise<string[]> {
  const whole = await areStored(tree.git, [work.from, work.to]);
  return whole ? tree.apply(work) : ['objects that git has pruned'];
}
