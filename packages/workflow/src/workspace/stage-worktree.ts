import type { Place } from '@cli-router/core/internal';
import {
  areStored,
  commitTree,
  headOf,
  statOf,
  type Change,
  type WorkingTree,
} from '@cli-router/git/internal';
import { listFiles } from '../state/failure.js';
import { attemptsOf, idOf, passedAttempt, progressOf, roundOf } from '../state/run-state.js';
import type { WorkspaceContext } from './context.js';
import { WORKTREE_SUFFIX } from './folders.js';
import type { Workspace } from './workspace.js';
import type { Worktrees } from './worktrees.js';

interface Parts {
  readonly run: WorkspaceContext;
  readonly worktrees: Worktrees;
  /** A node of the graph, or what is known of one that has left it. */
  readonly node: {
    readonly key: string;
    readonly stage: { readonly id: string };
    readonly raceOf?: unknown;
  };
}

interface OpenRecord {
  readonly dir: string;
  readonly base: string;
}

/** The worktree of one stage. The journal always says where the only copy of its work is. */
export class StageWorktree implements Workspace {
  readonly kind = 'worktree';
  readonly dir: string;
  readonly repository: Workspace['repository'];
  readonly exec: Workspace['exec'];
  readonly place: Place;
  readonly tree: WorkingTree;
  readonly shared = false;
  lost: string | undefined;
  readonly #parts: Parts;
  readonly #record: OpenRecord;

  private constructor(parts: Parts, tree: WorkingTree, record: OpenRecord, lost?: string) {
    ({
      place: this.place,
      dir: this.dir,
      repository: this.repository,
      exec: this.exec,
    } = parts.worktrees.workspaceOf(tree));
    this.tree = tree;
    this.lost = lost;
    this.#parts = parts;
    this.#record = record;
  }

  /** Made from the main tree as it stands, with any work that the stage has not yet merged. */
  static async open(parts: Parts, main: WorkingTree): Promise<StageWorktree> {
    const { run, worktrees, node } = parts;
    const earlier = progressOf(run.journal.state, node).worktree;
    if (earlier && earlier.tree === undefined) await worktrees.forget(earlier.dir);
    const [start, parent] = await Promise.all([main.snapshot(), headOf(main.git)]);
    const dir = run.folder.name([nameOf(node)], WORKTREE_SUFFIX);
    const commit = await commitTree(main.git, start, { parent });
    const tree = await worktrees.build(dir, { commit }, start);
    // What the set-up made is not the stage's work.
    const base = await tree.snapshot();
    const lost = earlier && (await bringBack(tree, earlier.base, earlier.tree));
    run.journal.record({ type: 'worktree_noted', key: node.key, worktree: { dir, base } });
    return new StageWorktree(parts, tree, { dir, base }, lost);
  }

  /** The worktree that a killed router left open, if it is still there. */
  static async reopen(parts: Parts): Promise<StageWorktree | undefined> {
    const { run, worktrees, node } = parts;
    const record = progressOf(run.journal.state, node).worktree;
    if (!record || record.tree !== undefined) return undefined;
    const dir = worktrees.find(record.dir);
    if (dir !== undefined) return new StageWorktree(parts, await worktrees.reopen(dir), record);
    await worktrees.forget(record.dir);
    if (passedAttempt(run.journal.state, node))
      run.journal.record({ type: 'worktree_merged', key: node.key });
    return undefined;
  }

  /** Saves the stage's whole change as `<stage>.diff`. */
  async save(): Promise<{ change: Change; diff: string | undefined }> {
    const { run, worktrees, node } = this.#parts;
    const change = { from: this.#record.base, to: await this.tree.snapshot() };
    if (change.from === change.to) return { change, diff: undefined };
    const round = roundOf(run.journal.state, node);
    const name = (): string =>
      run.folder.name([nameOf(node), ...(round > 1 ? [`round-${round}`] : [])], '.diff');
    return { change, diff: await worktrees.trees.saveDiff(this.tree, change, name, node.stage.id) };
  }

  async close(): Promise<void> {
    const { run, worktrees, node } = this.#parts;
    if (!statOf(this.tree.git.cwd)) return worktrees.forget(this.#record.dir);
    const unmerged = passedAttempt(run.journal.state, node) ? undefined : await this.save();
    if (!unmerged) await this.tree.snapshot();
    await worktrees.saveUntracked(this.tree);
    if (unmerged) this.#noteUnmerged(unmerged.change, unmerged.diff);
    else run.journal.record({ type: 'worktree_merged', key: node.key });
    await worktrees.remove(this.tree);
  }

  #noteUnmerged({ to: tree }: Change, diff: string | undefined): void {
    const { run, node } = this.#parts;
    const last = attemptsOf(run.journal.state, node).at(-1);
    if (last && last.artifacts.diff === undefined && diff !== undefined)
      run.journal.record({ type: 'diff_saved', id: idOf(last), diff });
    run.journal.record({
      type: 'worktree_noted',
      key: node.key,
      worktree: { ...this.#record, tree },
    });
  }
}

/** Returns why it cannot be done. */
async function bringBack(
  tree: WorkingTree,
  from: string,
  to?: string,
): Promise<string | undefined> {
  if (to === undefined) return 'the worktree that had its work was deleted';
  if (!(await areStored(tree.git, [from, to]))) return 'git has pruned its earlier work';
  const clashes = await tree.apply({ from, to });
  return clashes.length > 0
    ? `its earlier work clashes with the tree in ${listFiles(clashes)}`
    : undefined;
}

/** The entries of a race share their stage's id. */
function nameOf({ key, stage, raceOf }: Parts['node']): string {
  return raceOf ? key.replaceAll('/', '.') : stage.id;
}
