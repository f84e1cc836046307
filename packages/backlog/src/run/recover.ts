import path from 'node:path';
import { awaitLeftovers } from '@cli-router/engine/internal';
import { areStored, branchTip, isAncestor } from '@cli-router/git/internal';
import { sweepLocks } from '@cli-router/store/internal';
import { readRunState, usageOf } from '@cli-router/workflow/internal';
import { currentRun, type BacklogSession, type TaskRecord } from '../state/state.js';
import { dropBranches } from '../task/own-branch.js';
import type { Uses } from './context.js';
import { settleRewrite } from './rewrite.js';

type Context = Uses<'backlog' | 'repository'>;

/** Finds out what became of the tasks that were under way when the last router stopped. */
export async function recover(context: Context, last: BacklogSession | undefined): Promise<void> {
  if (last && !last.end) await awaitLeftovers(last.supervisor);
  await settleRewrite(context);
  const { backlog } = context;
  const { tasks } = backlog.state;
  for (const [id, task] of [...tasks]) {
    if (!task.work && !task.landing) continue;
    await recoverRun(context, task);
    await recoverLanding(context, task);
    // The user has finished the task by hand, so nothing will come back for its worktree.
    if (task.head.status === 'done' && !task.isReopened && tasks.get(id)?.progress === 'pending')
      backlog.record({ type: 'task_retried', task: id });
  }
  const settled = backlog.state.landed.filter((id) => !tasks.get(id)?.reworks);
  await dropBranches(context, settled);
}

/** No agent may still be at work in the worktree, and what the run cost counts from now on. */
async function recoverRun({ backlog }: Context, task: TaskRecord): Promise<void> {
  const run = currentRun(task);
  if (!run) return;
  const dir = path.resolve(backlog.top, run.dir);
  sweepLocks(dir);
  const state = readRunState(dir);
  if (!state || task.work?.saved) return;
  await awaitLeftovers(state.supervisor);
  const killed = state.running.length > 0;
  backlog.record({
    type: 'run_ended',
    task: task.head.id,
    run_id: run.id,
    usage: usageOf(state),
    killed,
  });
}

async function recoverLanding(context: Context, record: TaskRecord): Promise<void> {
  const { backlog } = context;
  const { git } = context.repository;
  const { branch } = backlog.state;
  const { head, progress, landing: ending } = record;
  if (ending?.commit === undefined || !branch) return;
  const tip = await branchTip(git, branch.name);
  const hasLanded =
    tip !== undefined &&
    (await areStored(git, [ending.commit])) &&
    (await isAncestor(git, ending.commit, tip));
  // A task that was being accepted is still held.
  const otherwise =
    progress === 'held' && record.ending ? record.ending : ({ state: 'pending' } as const);
  backlog.record({ type: 'task_ended', task: head.id, ...(hasLanded ? ending : otherwise) });
}
