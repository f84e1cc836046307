import path from 'node:path';
import { displayPath } from '@cli-router/core/internal';
import { areStored, headOf, statOf, type Change, type WorkingTree } from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import { listFiles } from '../state/failure.js';
import { attemptsOf, idOf, passedAttempt, progressOf, roundOf } from '../state/run-state.js';
import { WORKTREE_SUFFIX, worktreesOfRun } from './folders.js';
import type { WorktreePool } from './pool.js';
import type { Trees, WorkspaceContext } from './trees.js';
import type { Worktree } from './worktree.js';

/** What it takes to give a run a worktree. */
export interface WorktreeParts {
  readonly run: WorkspaceContext;
  readonly trees: Trees;
  readonly pool: WorktreePool;
}

/** A node of the graph, or what is known of one that has left it. */
interface Worker {
  readonly key: string;
  readonly stage: { readonly id: string };
  readonly raceOf?: unknown;
}

/** The work of a stage that has a worktree to itself. The journal always says where its only copy is. */
export class StageWork {
  private constructor(
    private readonly parts: WorktreeParts,
    private readonly node: Worker,
    readonly worktree: Worktree,
    private readonly base: string,
  ) {}

  /** Begins on the main tree as it stands, with any work that the stage has not yet merged. `lost` says why that is missing. */
  static async begin(
    parts: WorktreeParts,
    node: Worker,
    main: WorkingTree,
  ): Promise<{ work: StageWork; lost: string | undefined }> {
    const { journal, folder } = parts.run;
    const earlier = progressOf(journal.state, node).worktree;
    const [start, parent] = await Promise.all([main.snapshot(), headOf(main.git)]);
    const dir = folder.name([nameOf(node)], WORKTREE_SUFFIX);
    const worktree = parts.pool.named(dir);
    // What the setup made is not the stage's work.
    const base = await resetOrRemove(worktree, start, parts.run.signal, { parent, exactly: start });
    const lost = earlier && (await bringBack(worktree.tree, earlier.base, earlier.tree));
    journal.record({ type: 'worktree_noted', key: node.key, worktree: { dir, base } });
    return { work: new StageWork(parts, node, worktree, base), lost };
  }

  /** The work that a killed router left in a worktree, if that is still there. */
  static async reopen(parts: WorktreeParts, node: Worker): Promise<StageWork | undefined> {
    const { journal } = parts.run;
    const record = progressOf(journal.state, node).worktree;
    if (!record || record.tree !== undefined) return undefined;
    const worktree = await reopenNamed(parts, record.dir);
    if (worktree) return new StageWork(parts, node, worktree, record.base);
    if (passedAttempt(journal.state, node))
      journal.record({ type: 'worktree_merged', key: node.key });
    return undefined;
  }

  /** Saves the stage's whole change as `<stage>.diff`. */
  async save(): Promise<{ change: Change; diff: string | undefined }> {
    const { run, trees } = this.parts;
    const { tree } = this.worktree;
    const change = { from: this.base, to: await tree.snapshot() };
    if (change.from === change.to) return { change, diff: undefined };
    const round = roundOf(run.journal.state, this.node);
    const name = (): string =>
      run.folder.name([nameOf(this.node), ...(round > 1 ? [`round-${round}`] : [])], '.diff');
    return { change, diff: await trees.saveDiff(tree, change, name, this.node.stage.id) };
  }

  /** Saves what is not merged, and removes the worktree. */
  async close(): Promise<void> {
    const { run } = this.parts;
    const { key } = this.node;
    if (statOf(this.worktree.dir)) {
      const unmerged = passedAttempt(run.journal.state, { key }) ? undefined : await this.save();
      if (!unmerged) await this.worktree.snapshot();
      await rescueAndWarn(run, this.worktree);
      if (unmerged) this.#noteUnmerged(unmerged.change.to, unmerged.diff);
      else run.journal.record({ type: 'worktree_merged', key });
    }
    await this.worktree.remove();
  }

  #noteUnmerged(tree: string, diff: string | undefined): void {
    const { journal } = this.parts.run;
    const last = attemptsOf(journal.state, this.node).at(-1);
    if (last && last.artifacts.diff === undefined && diff !== undefined)
      journal.record({ type: 'diff_saved', id: idOf(last), diff });
    const worktree = { dir: path.basename(this.worktree.dir), base: this.base, tree };
    journal.record({ type: 'worktree_noted', key: this.node.key, worktree });
  }
}

/** Takes up the run's worktree of this name; `undefined` if it is gone. */
export async function reopenNamed(
  { run: { folder, journal }, pool }: WorktreeParts,
  name: string,
): Promise<Worktree | undefined> {
  const dir = worktreesOfRun(folder.dir, journal.state.git).find(
    (each) => path.basename(each) === name,
  );
  const worktree = dir === undefined ? undefined : pool.at(dir);
  return (await worktree?.reopen()) ? worktree : undefined;
}

/** A run's worktree that is left standing is taken to hold work, which one that never began does not. */
export async function resetOrRemove(
  worktree: Worktree,
  ...request: Parameters<Worktree['reset']>
): Promise<string> {
  try {
    return await worktree.reset(...request);
  } catch (error) {
    // If it cannot go now, the next resume removes it.
    await worktree.remove().catch(() => undefined);
    throw error;
  }
}

export async function rescueAndWarn(
  { journal, host }: Uses<'journal' | 'host'>,
  worktree: Worktree,
): Promise<void> {
  const rescued = await worktree.rescue();
  if (!rescued) return;
  journal.warn(
    `files that git does not track were left in a worktree, and are kept in ${displayPath(rescued.dir, host.cwd)}: ${listFiles(rescued.files, 5)}`,
  );
}

/** Puts a stage's earlier work into its new worktree. Returns the reason if that cannot be done. */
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
function nameOf({ key, stage, raceOf }: Worker): string {
  return raceOf ? key.replaceAll('/', '.') : stage.id;
}
