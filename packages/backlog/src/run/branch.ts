import { RouterError, shortCommit } from '@cli-router/core/internal';
import {
  addBranch,
  areStored,
  branchTip,
  checkoutOfBranch,
  headOf,
  isAncestor,
  moveBranch,
  treeOf,
  unmergedCommits,
  type Git,
} from '@cli-router/git/internal';
import { backlogDelivery } from '../deliver/from-backlog.js';
import { currentBranch } from '../deliver/repository.js';
import { holderOf } from '../records/holder.js';
import { warn } from '../records/open-backlog.js';
import {
  isAllMerged,
  landedCommit,
  type BacklogBranch,
  type BacklogState,
} from '../state/state.js';
import type { TaskHead } from '../tasks/task.js';
import type { Uses } from './context.js';

type Context = Uses<'backlog' | 'repository' | 'secrets'>;

export function branchOf({ branch }: BacklogState): BacklogBranch {
  if (!branch) throw new Error('The backlog has no branch yet');
  return branch;
}

/**
 * Makes the branch ready for a start: at today's HEAD, unless it has work that is not merged.
 * Returns whether it was put somewhere new.
 */
export async function openBranch(context: Context): Promise<boolean> {
  const { backlog, repository } = context;
  const { git } = repository;
  const head = await headOf(git);
  if (head === undefined)
    throw new RouterError(
      'usage',
      'A backlog starts from HEAD, and this branch has no commit yet.',
    );
  const onto = (await currentBranch(git)) ?? null;
  if (!backlog.state.branch) {
    // A kill may have come between making the branch and saying so.
    const name = `cli-router/${backlog.id}`;
    const branch = (await branchTip(git, name)) === head ? name : await addBranch(git, name, head);
    backlog.record({ type: 'branch_started', branch, base: head, onto });
    return true;
  }
  // A detached HEAD is somebody having a look.
  if (onto !== null) await noteMergesByHand(context, { into: onto, head });
  return beginAnew(context, { base: head, onto });
}

/** Goes on from the branch into which the user has merged the work, whichever they have checked out now. */
export async function followMerge(context: Context): Promise<void> {
  const { onto } = branchOf(context.backlog.state);
  const base = onto ? await branchTip(context.repository.git, onto) : undefined;
  if (base !== undefined) await beginAnew(context, { base, onto });
}

/** Puts the branch at `base`, unless it has work that is not merged. Returns whether it did. */
async function beginAnew(
  context: Context,
  { base, onto }: Pick<BacklogBranch, 'base' | 'onto'>,
): Promise<boolean> {
  const { backlog } = context;
  const { git } = context.repository;
  const { state } = backlog;
  const old = branchOf(state);
  await requireNotCheckedOut(git, old.name);
  const tip = await settleTip(context, base);
  const hasUsersCommits =
    tip !== (landedCommit(state.tasks.get(state.landed.at(-1) ?? '')) ?? old.base);
  if (state.landed.length > 0 && !isAllMerged(state)) return false;
  if (hasUsersCommits && !(await isAncestor(git, tip, base))) return false;
  if (old.base === base && old.onto === onto && state.landed.length === 0) return false;

  // The user may yet undo the merge, and then only the old tip has that work.
  if (state.landed.length > 0 && (await areStored(git, [old.tip])))
    await holderOf(git, backlog).hold(branchOf(state).tip);
  await moveBranch(git, old.name, { from: tip, to: base });
  backlog.record({ type: 'branch_started', branch: old.name, base, onto: onto ?? null });
  return true;
}

/** Moves the branch, and only from the tip that is expected. */
export async function moveTip(
  { backlog, repository, worktrees }: Context & Uses<'worktrees'>,
  move: { readonly from: string; readonly to: string },
): Promise<void> {
  const { name } = branchOf(backlog.state);
  await requireNotCheckedOut(repository.git, name);
  if (!(await moveBranch(repository.git, name, move)))
    throw new RouterError('busy', `Something else has moved or deleted the branch ${name}.`);
  worktrees.pool.showBranch(name, move.to);
}

/** Moving a branch that is checked out would make that checkout look as if the user had undone the task. */
export async function requireNotCheckedOut(git: Git, name: string): Promise<void> {
  const where = await checkoutOfBranch(git, name);
  if (where === undefined) return;
  const advice = `Switch to another branch there; to look at this one, use: git switch --detach ${name}`;
  throw new RouterError(
    'busy',
    `The branch ${name} is checked out in ${where}, so nothing can land on it. ${advice}`,
  );
}

async function noteMergesByHand(
  { backlog, repository: { git } }: Context,
  { into, head }: { readonly into: string; readonly head: string },
): Promise<void> {
  const { landed, tasks, branch } = backlog.state;
  const waiting = landed.filter((id) => tasks.get(id)?.progress === 'landed');
  if (waiting.length === 0 || into === branch?.name) return;
  const commits = waiting.map((id) => landedCommit(tasks.get(id)) ?? head);
  if ((await unmergedCommits(git, commits)).length === 0)
    backlog.record({ type: 'tasks_merged', tasks: waiting, into, head });
}

/** `git reset --hard` undoes a merge and its ticks. Those tasks are paid for, so they wait to be merged again. */
export async function noteUndoneMerges(
  { backlog, repository: { git }, options }: Context & Uses<'options'>,
  listed: readonly TaskHead[],
): Promise<void> {
  const { landed, tasks, branch } = backlog.state;
  const undone: string[] = [];
  for (const { id, status } of listed) {
    const { head, progress, mergedIn, awaitsPull } = tasks.get(id) ?? {};
    const isOpenAgain = progress === 'merged' && head?.status === 'done' && status === 'open';
    const isRetried = options.retry === true && options.only?.includes(id) === true;
    if (!isOpenAgain || isRetried || !landed.includes(id) || !mergedIn || awaitsPull) continue;
    const tip = branch?.onto ? await branchTip(git, branch.onto) : undefined;
    if (tip && !((await areStored(git, [mergedIn])) && (await isAncestor(git, mergedIn, tip))))
      undone.push(id);
  }
  if (undone.length > 0) backlog.record({ type: 'merge_undone', tasks: undone });
}

/** Brings the journal and the branch to agree, and returns the tip. */
export async function settleTip(context: Context, head: string): Promise<string> {
  const { backlog } = context;
  const { git } = context.repository;
  const { name, tip } = branchOf(backlog.state);
  const actual = await branchTip(git, name);
  const isNeeded = backlog.state.landed.length > 0 && !isAllMerged(backlog.state);
  if (actual === tip) return tip;
  if (actual === undefined) {
    if (isNeeded)
      warn(context, `the branch ${name} was deleted with work that is not merged, and is back`);
    await moveBranch(git, name, { from: '', to: isNeeded ? tip : head });
    return isNeeded ? tip : head;
  }
  if (isNeeded && !(await isAncestor(git, tip, actual))) {
    if (await adoptUsersRewrite(context, actual)) return actual;
    const advice = `Put it back with 'git branch -f ${name} ${shortCommit(tip)}', or discard the backlog.`;
    throw new RouterError(
      'usage',
      `The branch ${name} no longer has the tasks that landed on it. ${advice}`,
    );
  }
  if (actual !== head)
    warn(
      context,
      `the branch ${name} has commits that are not the backlog's; tasks land on top of them`,
    );
  backlog.record({ type: 'branch_moved', tip: actual });
  return actual;
}

/** The user may amend commits on the branch. Returns whether every task is still there, and now recorded so. */
async function adoptUsersRewrite({ backlog, repository }: Context, tip: string): Promise<boolean> {
  const { base, tip: old_tip } = branchOf(backlog.state);
  const { commits = [] } = (await backlogDelivery(repository.git, backlog.state)) ?? {};
  const kept = commits.flatMap(({ task, commit }) => (task === null ? [] : { task, commit }));
  if (kept.length < backlog.state.landed.length) return false;
  const amended: string[] = [];
  for (const { task, commit } of kept) {
    const checked = landedCommit(backlog.state.tasks.get(task)) ?? commit;
    if ((await treeOf(repository.git, checked)) !== (await treeOf(repository.git, commit)))
      amended.push(task);
  }
  backlog.record({
    type: 'rewrite_begun',
    rewrite: { old_tip, base, tip, kept, amended, taken_off: [], merged: [] },
  });
  backlog.record({ type: 'rewrite_ended', moved: true });
  return true;
}
