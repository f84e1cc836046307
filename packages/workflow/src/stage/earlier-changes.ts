// What a read-only stage changed is in the tree when the run resumes, where no second attempt would notice it.
import type { GraphNode } from '@cli-router/core/internal';
import {
  areStored,
  changedPaths,
  mergeSnapshots,
  type Change,
  type WorkingTree,
  takingBack,
} from '@cli-router/git/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import { failure, listFiles, type Failure } from '../state/failure.js';
import { hasPassed, idOf, keyOf } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import type { StageUses } from './context.js';
import { isUsersChange } from './read-only.js';

type Context = StageUses<'host' | 'journal' | 'routes'>;

/** Fails a read-only stage until the user has said what becomes of its earlier changes, or they are gone. */
export async function requireChangesSettled(
  context: Context,
  node: GraphNode,
  workspace: Workspace,
): Promise<Failure | undefined> {
  if (node.stage.access !== 'read-only') return undefined;
  const { state } = context.journal;
  const own = state.attempts.filter((attempt) => keyOf(attempt) === node.key);
  for (const attempt of own.slice(own.findLastIndex(hasPassed) + 1).toReversed()) {
    const { access, changes, restored, read_only_changes: choice } = attempt;
    if (access !== 'read-only' || !changes?.files.length || restored || choice === 'keep') continue;
    if (isUsersChange(context, { node, workspace }, attempt)) continue;
    const files = await remainingFiles(context, workspace, attempt);
    if (files.length === 0) continue;
    const clash = choice === 'undo' ? ' Taking that back clashes with later edits.' : '';
    const error = `Stage '${node.stage.id}' is read-only, and what changed during it is still in ${listFiles(files)}; see ${attempt.artifacts.diff ?? ''}.${clash}`;
    return {
      ...failure('check_failed', error),
      next_step: clash ? 'keep_changes' : 'undo_changes',
    };
  }
  return undefined;
}

/** Takes the change back first, if the user asked for that. */
async function remainingFiles(
  { journal }: Context,
  { tree }: Workspace,
  attempt: AttemptRecord,
): Promise<readonly string[]> {
  const { trees, changes, read_only_changes: choice } = attempt;
  if (!tree || !trees || !(await areStored(tree.git, [trees.from, trees.to])))
    return changes?.files ?? [];
  const back = await takingBack(tree.git, trees);
  const files = choice === 'undo' ? await tree.apply(back) : await stillThere(tree, back);
  if (files.length === 0) journal.record({ type: 'changes_undone', id: idOf(attempt) });
  return files;
}

/** A later edit of the same lines may have kept the change, so a clash counts too. */
async function stillThere(tree: WorkingTree, back: Change): Promise<string[]> {
  const now = await tree.snapshot();
  const merged = await mergeSnapshots(tree.git, back, now);
  return 'clashes' in merged
    ? merged.clashes
    : changedPaths(tree.git, { from: now, to: merged.tree });
}
