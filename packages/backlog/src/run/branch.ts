import { RouterError, shortCommit } from '@cli-router/core/internal';
import {
  addBranch,
  branchTip,
  headOf,
  isAncestor,
  moveBranch,
  unmergedCommits,
  type Git,
} from '@cli-router/git/internal';
import { isAllMerged, type BacklogState } from '../state/state.js';
import { warn, type Uses } from './context.js';

type Context = Uses<'backlog' | 'repository' | 'secrets'>;
type Branch = NonNullable<BacklogState['branch']>;

export function branchOf({ branch }: BacklogState): Branch {
  if (!branch) throw new Error('The backlog has no branch yet');
  return branch;
}

/**
 * Makes the branch ready for the next task: at today's HEAD, unless it has work that is not merged.
 * Returns whether it was put somewhere new.
 */
export async function openBranch(context: Context): Promise<boolean> {
  const { backlog, repository } = context;
  const { state } = backlog;
  const { git } = repository;
  const head = await headOf(git);
  if (head === undefined)
    throw new RouterError(
      'usage',
      'A backlog starts from HEAD, and this branch has no commit yet.',
    );
  const start = (branch: string): true => {
    backlog.record({ type: 'branch_started', branch, base: head });
    return true;
  };
  if (!state.branch) {
    // A kill may have come between making the branch and saying so.
    const name = `cli-router/${backlog.id}`;
    return start((await branchTip(git, name)) === head ? name : await addBranch(git, name, head));
  }

  const { name, base } = state.branch;
  await requireNotCheckedOut(git, name);
  await noteMergesByHand(context, head);
  const tip = await settleTip(context, head);
  const hasOwnCommits =
    tip !== (state.tasks.get(state.landed.at(-1) ?? '')?.ending?.commit ?? base);
  if (state.landed.length > 0 && !isAllMerged(state)) return false;
  if (hasOwnCommits && !(await isAncestor(git, tip, head))) return false;
  if (base === head && state.landed.length === 0) return false;
  await moveBranch(git, name, { from: tip, to: head });
  return start(name);
}

/** Moves the branch on by one commit. */
export async function advanceBranch(
  { backlog, repository }: Context,
  commit: string,
): Promise<void> {
  const { name, tip } = branchOf(backlog.state);
  await requireNotCheckedOut(repository.git, name);
  if (await moveBranch(repository.git, name, { from: tip, to: commit })) return;
  throw new RouterError('busy', `Something else has moved or deleted the branch ${name}.`);
}

/** Moving it would make that checkout look as if the user had undone the task. */
async function requireNotCheckedOut(git: Git, name: string): Promise<void> {
  const where = await git.run(['for-each-ref', '--format=%(worktreepath)', `refs/heads/${name}`]);
  if (where === '') return;
  const advice = `Switch to another branch there; to look at this one, use: git switch --detach ${name}`;
  throw new RouterError(
    'busy',
    `The branch ${name} is checked out in ${where}, so nothing can land on it. ${advice}`,
  );
}

async function noteMergesByHand(
  { backlog, repository: { git } }: Context,
  head: string,
): Promise<void> {
  const { landed, tasks } = backlog.state;
  const waiting = landed.filter((id) => tasks.get(id)?.progress === 'landed');
  const commitOf = (id: string): string => tasks.get(id)?.ending?.commit ?? head;
  const unmerged = new Set(await unmergedCommits(git, waiting.map(commitOf)));
  const into = await git.ask(['symbolic-ref', '--quiet', '--short', 'HEAD']);
  // A detached HEAD is somebody having a look.
  if (waiting.length > 0 && unmerged.size === 0 && into !== undefined)
    backlog.record({ type: 'tasks_merged', tasks: waiting, into, head });
}

/** Brings the journal and the branch to agree, and returns the tip. */
async function settleTip(context: Context, head: string): Promise<string> {
  const {
    backlog,
    repository: { git },
  } = context;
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
