import type { GraphNode } from '@cli-router/core/internal';
import {
  areStored,
  changedPaths,
  mergeSnapshots,
  takingBack,
  type Change,
  type WorkingTree,
} from '@cli-router/git/internal';
import type { AttemptRecord } from '@cli-router/store/internal';
import { hasAnswered } from '../attempt/converse.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { routesOf } from '../prepare/routing.js';
import type { Verdict } from '../state/facts/attempt.js';
import { failure, listFiles, type Failure } from '../state/failure.js';
import { attemptsOf, hasPassed, idOf, keyOf, type RunState } from '../state/run-state.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Answered, StageContext } from './context.js';

/** Fails a read-only stage that changed files, unless it was probably the user who did. */
export async function requireAccessKept(
  context: StageContext,
  answered: Answered,
): Promise<Verdict | undefined> {
  const { stage } = answered.node;
  if (stage.access !== 'read-only') return undefined;
  const changers = attemptsBehind(context.journal.state, answered).filter(
    ({ changes, restored, read_only_changes: choice }) =>
      !restored && choice !== 'keep' && changes?.files.length,
  );
  if (changers.length === 0) return undefined;
  const files = listFiles([...new Set(changers.flatMap(({ changes }) => changes?.files ?? []))]);
  if (!changers.every((attempt) => isUsersChange(context, answered, attempt))) {
    const error = `the stage is read-only, but changed ${files}`;
    return { failure: failure('check_failed', error), final: true };
  }
  context.journal.warn(
    `files changed during the read-only stage '${stage.id}', probably by you, since its CLI may not edit: ${files}`,
  );
  for (const { trees } of changers) if (trees) await context.workspaces.leaveOut(trees);
  return undefined;
}

/** Whether what changed during an attempt of a read-only stage is taken for the user's own edit. */
function isUsersChange(
  { host, routes }: StageContext,
  { node, workspace }: Pick<Answered, 'node' | 'workspace'>,
  { tool }: AttemptRecord,
): boolean {
  const isCheckout = workspace.kind === 'checkout';
  const route = routesOf(routes.of(node)).find(({ name }) => name === tool);
  return host.config.defaults.readOnlyChanges === 'warn' && isCheckout && cannotEdit(route);
}

/** Extra arguments may lift a CLI's read-only mode, in more ways than we could list. */
function cannotEdit(prepared: PreparedRoute | undefined): boolean {
  if (!prepared?.enforcesAccess) return false;
  const { tool } = prepared.route;
  return tool.kind === 'provider' && tool.extraArgs.length === 0;
}

/** An attempt and those that it stood in for: as a fallback, or as a later try by the same router. */
function attemptsBehind(state: RunState, { node, attempt }: Answered): AttemptRecord[] {
  const attempts = attemptsOf(state, node).slice(0, attempt.attempt);
  const first = attempts.findLastIndex(({ source }) => source !== 'fallback');
  const isEarlierTry = (other: AttemptRecord): boolean =>
    !hasAnswered(other) && Date.parse(other.started_at) >= Date.parse(state.opened_at);
  return attempts.filter((other, index) => index >= first || isEarlierTry(other));
}

/** Fails a read-only stage until the user has said what becomes of its earlier changes, or they are gone. */
export async function requireChangesSettled(
  context: StageContext,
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
  { journal }: StageContext,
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
