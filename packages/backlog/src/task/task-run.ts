import path from 'node:path';
import { runRoot } from '@cli-router/store/internal';
import {
  manifestOf,
  readRunState,
  runReceipt,
  startResume,
  type Receipt,
  type RunHandle,
  type RunOptions,
  type WorkOwner,
} from '@cli-router/workflow/internal';
import { warn, withSecrets, type OpenBacklog } from '../records/open-backlog.js';
import { currentRun, unheardRemarks, type TaskRecord, type TaskWork } from '../state/state.js';
import { recordOf, workOf, type TaskContext } from './context.js';
import { handoffOf } from './handoff.js';
import { failIfCutOffAfterRedCheck, isUnfinished } from './judge.js';
import { startNewRun } from './rework.js';
import { commitMessage, ownChange } from './save-work.js';

/** The receipt of a task's run as that stands; `undefined` if it never began, or has been deleted. */
export function savedReceipt({ top }: OpenBacklog, task: TaskRecord): Receipt | undefined {
  const run = currentRun(task);
  if (!run) return undefined;
  const dir = path.resolve(top, run.dir);
  const state = readRunState(dir);
  return state && runReceipt('run', manifestOf(state), dir);
}

/** Starts a task's run, or goes on with the one that it has. One that has ended is not run again. */
export async function runToStop(context: TaskContext, work: TaskWork): Promise<Receipt> {
  const { worktree, signal } = context;
  const record = recordOf(context);
  const saved = savedReceipt(context.backlog, record);
  const earlier =
    saved && failIfCutOffAfterRedCheck(saved, context.workflows.planOf(context.task).looped);
  const last = work.isAnswered ? record.answers?.at(-1) : undefined;
  const answer =
    last && earlier?.question === last.question ? withSecrets(context, last.answer) : undefined;
  const goesOn = earlier !== undefined && (answer !== undefined || isUnfinished(earlier));
  if (earlier && !goesOn && work.saved) return earlier;

  const isThere = earlier !== undefined && !work.saved && (await worktree.reopen());
  if (earlier && !goesOn && isThere) return earlier;
  const start = isThere ? (work.start ?? work.base) : await worktree.reset(work.base, signal);
  if (earlier && work.saved) await worktree.restore({ from: work.base, to: work.saved.commit });
  const options = optionsFor(context, start);
  // A run whose files are gone would pass for having done its work.
  if (goesOn && (isThere || work.saved)) {
    const resumed = startResume({ ...options, id: earlier.run_id ?? '', answer });
    return follow(context, start, record.runs.at(-1)?.heard ?? 0, resumed);
  }
  const heard = recordOf(context).remarks?.length ?? 0;
  return follow(context, start, heard, await startNewRun(context, work, options));
}

async function follow(
  context: TaskContext,
  start: string,
  heard: number,
  { id, result, stop }: RunHandle,
): Promise<Receipt> {
  const { backlog, task, options, spending } = context;
  const run_dir = path.relative(backlog.top, path.join(runRoot(options.config, options), id));
  backlog.record({ type: 'run_started', task: task.id, run_id: id, run_dir, start, heard });
  const cut = { isForRemark: false };
  const cutShort = (): void => {
    if (cut.isForRemark || unheardRemarks(recordOf(context)).length === 0) return;
    cut.isForRemark = takesRemarksAtOnce(path.resolve(backlog.top, run_dir));
    if (cut.isForRemark) stop().catch(() => undefined);
  };
  backlog.changes.on('change', cutShort);
  const receipt = await result.finally(() => backlog.changes.off('change', cutShort));
  backlog.record({
    type: 'run_ended',
    task: task.id,
    run_id: id,
    usage: receipt.usage,
    handoff: handoffOf(receipt),
  });
  spending.settle(task.id);
  if (cut.isForRemark && receipt.status === 'interrupted' && !context.signal.aborted)
    return resumeWithRemarks(context, start, receipt);
  return failIfCutOffAfterRedCheck(receipt, context.workflows.planOf(task).looped);
}

/** Claude saves its conversation as it works, so it can be stopped and told more without losing any. */
function takesRemarksAtOnce(runDir: string): boolean {
  const [attempt, ...others] = readRunState(runDir)?.running ?? [];
  return (
    attempt?.start.provider === 'claude' && attempt.start.access === 'edit' && others.length === 0
  );
}

function resumeWithRemarks(
  context: TaskContext,
  start: string,
  { run_id, stages }: Receipt,
): Promise<Receipt> {
  const record = recordOf(context);
  // If the agent had just finished, a note would go to the reviewer. The remarks then get a round of their own.
  const wasAtWork =
    stages.at(-1)?.access === 'edit' && stages.at(-1)?.artifacts.extracted === undefined;
  const remarks = wasAtWork ? unheardRemarks(record) : [];
  const note = wasAtWork ? withSecrets(context, remarks.join('\n\n')) : undefined;
  const heard = (record.runs.at(-1)?.heard ?? 0) + remarks.length;
  const resumed = startResume({ ...optionsFor(context, start), id: run_id ?? '', note });
  return follow(context, start, heard, resumed);
}

function optionsFor(context: TaskContext, start: string): RunOptions {
  const { task, worktree, workflows, options, spending, waitBudget, signal, backlog, limits } =
    context;
  const { config, ...rest } = workflows.runOptions(task);
  // Every commit on the branch has passed the checks, so only one that began red has news for the agent.
  const baselineChecks =
    config.defaults.baselineChecks &&
    Boolean(backlog.state.baseline?.some(({ passed }) => !passed));
  const mayChange = [...config.defaults.mayChange, ...(task.may_change ?? [])];
  return {
    ...rest,
    config: { ...config, defaults: { ...config.defaults, baselineChecks, mayChange } },
    workspace: {
      dir: worktree.dir,
      pool: context.worktrees.pool,
      owner: ownerOf(context, start),
      // Its reviewer and its evidence are to see the task's whole change.
      base: recordOf(context).work?.from && start,
    },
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

/** The run verifies the very tree and message that will be committed, so that landing need not do it again. */
function ownerOf(context: TaskContext, start: string): WorkOwner {
  const work = { ...workOf(context), start };
  return {
    checker: context.verifier.checker,
    base: work.base,
    trim: async (snapshot) => {
      const receipt = savedReceipt(context.backlog, recordOf(context));
      return (await ownChange(context, work, snapshot, { goesOn: false, receipt })).tree;
    },
    commitMessage: (given) => commitMessage(context, work, given),
  };
}
