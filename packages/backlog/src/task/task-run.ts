import path from 'node:path';
import { Holder } from '@cli-router/git/internal';
import { runRoot } from '@cli-router/store/internal';
import {
  manifestOf,
  readRunState,
  runReceipt,
  startResume,
  startRun,
  type Receipt,
  type RunHandle,
  type RunOptions,
} from '@cli-router/workflow/internal';
import type { OpenBacklog } from '../records/open-backlog.js';
import { warn } from '../run/context.js';
import type { TaskRecord, TaskWork } from '../state/state.js';
import { recordOf, type TaskContext } from './context.js';
import { handoffOf } from './handoff.js';
import { isUnfinished, failIfCutOffAfterRedCheck } from './judge.js';
import { requestFor } from './request.js';

/** The receipt of a task's run as that stands; `undefined` if it never began, or has been deleted. */
export function savedReceipt(
  { top }: Pick<OpenBacklog, 'top'>,
  { work, runs }: TaskRecord,
): Receipt | undefined {
  const run = runs.find(({ id }) => id === work?.run);
  const dir = run && path.resolve(top, run.dir);
  const state = dir === undefined ? undefined : readRunState(dir);
  return state && runReceipt('run', manifestOf(state), dir ?? '');
}

/** Starts a task's run, or goes on with the one that it has. One that has ended is not run again. */
export async function runToStop(context: TaskContext, work: TaskWork): Promise<Receipt> {
  const { worktree, signal, secrets } = context;
  const record = recordOf(context);
  const saved = savedReceipt(context.backlog, record);
  const earlier =
    saved && failIfCutOffAfterRedCheck(saved, context.workflows.planOf(context.task).looped);
  const last = work.isAnswered ? record.answers?.at(-1) : undefined;
  const answer =
    last && earlier?.question === last.question
      ? secrets.restore(last.answer, (warning) => warn(context, warning))
      : undefined;
  const goesOn = earlier !== undefined && (answer !== undefined || isUnfinished(earlier));
  if (earlier && !goesOn && work.saved) return earlier;

  const isThere = earlier !== undefined && !work.saved && (await worktree.reopen());
  if (earlier && !goesOn && isThere) return earlier;
  const start = isThere ? (work.start ?? work.base) : await worktree.reset(work.base, signal);
  if (earlier && work.saved) await worktree.restore({ from: work.base, to: work.saved.commit });
  const options = optionsFor(context);
  // A run whose files are gone would pass for having done its work.
  if (goesOn && (isThere || work.saved))
    return follow(context, start, startResume({ ...options, id: earlier.run_id ?? '', answer }));
  const prompt = await requestFor(context, work.base);
  signal.throwIfAborted();
  return follow(context, start, startRun({ ...options, prompt }));
}

/** A run keeps its first and last tree for `undo`, which has no use for a task's. */
export async function releaseSnapshots(
  { repository }: TaskContext,
  { run_dir }: Receipt,
): Promise<void> {
  const holder = readRunState(run_dir ?? '')?.git?.holder;
  if (holder !== undefined) await new Holder(repository.git, holder).release();
}

async function follow(
  context: TaskContext,
  start: string,
  { id, result }: RunHandle,
): Promise<Receipt> {
  const { backlog, task, options, spending } = context;
  const run_dir = path.relative(backlog.top, path.join(runRoot(options.config, options), id));
  backlog.record({ type: 'run_started', task: task.id, run_id: id, run_dir, start });
  const receipt = await result;
  backlog.record({
    type: 'run_ended',
    task: task.id,
    run_id: id,
    usage: receipt.usage,
    handoff: handoffOf(receipt),
  });
  spending.settle(task.id);
  return failIfCutOffAfterRedCheck(receipt, context.workflows.planOf(task).looped);
}

function optionsFor(context: TaskContext): RunOptions {
  const { task, worktree, workflows, options, spending, waitBudget, signal, backlog, limits } =
    context;
  const { config, ...rest } = workflows.runOptions(task);
  // Every commit on the branch has passed the checks, so only one that began red has news for the agent.
  const baselineChecks =
    config.defaults.baselineChecks &&
    Boolean(backlog.state.baseline?.some(({ passed }) => !passed));
  return {
    ...rest,
    config: { ...config, defaults: { ...config.defaults, baselineChecks } },
    workspace: { dir: worktree.dir, pool: context.worktrees.pool },
    waitBudget,
    signal,
    budget: limits.budget,
    spentElsewhere: limits.budget === undefined ? undefined : () => spending.besides(task.id),
    onSpending: (dollars) => spending.report(task.id, dollars),
    onWarning: (message) => warn(context, message),
    onActivity: (activity) => options.onActivity?.(task.id, activity),
    onEvent: (event) => options.onRunEvent?.(task.id, event),
  };
}
