import path from 'node:path';
import { messageOf, RouterError } from '@cli-router/core/internal';
import { statOf } from '@cli-router/git/internal';
import { listFiles, SetupError } from '@cli-router/workflow/internal';
import { branchOf } from '../run/branch.js';
import type { BacklogContext } from '../run/context.js';
import type { SavedWork, TaskEnding } from '../state/entries.js';
import type { TaskWork } from '../state/state.js';
import { asSeen } from '../tasks/identity.js';
import type { Task } from '../tasks/task.js';
import { recordOf, type TaskContext } from './context.js';
import { isMachineFault, judgeRun } from './judge.js';
import { land, type Misfit } from './land.js';
import { dropBranches, keepOnBranch } from './own-branch.js';
import { anotherRound, beginRework, endingIfIdle } from './rework.js';
import { saveAfterError, saveWork } from './save-work.js';
import { releaseSnapshots, runToStop, savedReceipt } from './task-run.js';

/**
 * Takes a task as far as it will go. It is `running` by the time that this returns its promise.
 * @throws for a fault that is not the task's, and that must stop the backlog.
 */
export async function takeTurn(outer: BacklogContext, task: Task): Promise<void> {
  const { backlog, worktrees } = outer;
  const worktree = worktrees.take(backlog.state.tasks.get(task.id)?.work);
  const context = { ...outer, task, worktree };
  try {
    while (!(await tryOnce(context)));
  } catch (error) {
    await endAfter(context, error);
  } finally {
    worktrees.release(worktree);
  }
}

/** `false` if the task has another run to do: on the new tip, or for the user's remarks. */
async function tryOnce(context: TaskContext): Promise<boolean> {
  const { backlog, task, worktree, limits, landing } = context;
  const earlier = recordOf(context).work;
  const first =
    earlier && (earlier.run ?? earlier.from) ? earlier.base : branchOf(backlog.state).tip;
  const seen = asSeen(task, (text) => context.secrets.redact(text));
  backlog.record({
    type: 'task_started',
    task: task.id,
    base: first,
    worktree: worktree.dir,
    seen,
  });
  await beginRework(context);
  const base = recordOf(context).work?.base ?? first;
  const workNow = (): TaskWork => recordOf(context).work ?? { base, worktree: worktree.dir };

  const receipt = await runToStop(context, workNow());
  const { ending: judged, hold, wasIdle } = judgeRun(receipt, limits);
  if (hold === 'error') throw new RouterError('storage', judged.error ?? '');
  if (hold) backlog.record({ type: 'queue_paused', reason: hold });
  const goesOn = judged.state === 'pending' || judged.state === 'needs_answer';
  const saved = workNow().saved ?? (await saveWork(context, workNow(), { goesOn, receipt }));
  if (!goesOn) await releaseSnapshots(context, receipt);
  const idle =
    wasIdle === true || judged.state === 'landed' || judged.state === 'no_change'
      ? await endingIfIdle(context, saved, receipt)
      : undefined;
  const ending = idle ?? judged;
  if (!goesOn && anotherRound(context, saved, ending)) return false;
  if (ending.state !== 'landed') return end(context, ending);
  if (saved.submodules.length > 0) {
    const error = `It changed a submodule or a nested repository (${listFiles(saved.submodules, 5)}), which a backlog cannot commit.`;
    return end(context, { ...ending, state: 'failed', outcome: 'failed', error });
  }

  return landing.run(async () => {
    const result = await land(context, { base, saved, ending, receipt });
    if (
      !('problem' in result) &&
      result.state === 'pending' &&
      anotherRound(context, saved, ending)
    )
      return false;
    return 'problem' in result ? afterMisfit(context, result, ending, saved) : end(context, result);
  });
}

async function afterMisfit(
  context: TaskContext,
  { problem, output, hasTipMoved }: Misfit,
  { cautions }: TaskEnding,
  { commit }: SavedWork,
): Promise<boolean> {
  const { redone, progress } = recordOf(context);
  if (redone !== undefined || !hasTipMoved || progress === 'cancelled')
    return end(context, {
      state: 'failed',
      outcome: 'failed',
      cautions,
      error: problem,
      check_output: output?.file,
    });
  const reason = output
    ? `${problem} It printed:\n\n${output.text.trim() || '(nothing)'}`
    : problem;
  const branch = await keepOnBranch(context, context.task.id, commit);
  context.backlog.record({ type: 'task_redone', task: context.task.id, reason, branch });
  return false;
}

async function end(context: TaskContext, ending: TaskEnding): Promise<true> {
  const { backlog, task, secrets } = context;
  const { work } = recordOf(context);
  const hasWork =
    ending.state !== 'landed' &&
    ending.state !== 'no_change' &&
    work?.saved &&
    work.saved.commit !== work.base;
  const branch = hasWork ? await keepOnBranch(context, task.id, work.saved.commit) : undefined;
  if (ending.state === 'landed') await dropBranches(context, [task.id]);
  const file = ending.check_output;
  const check_output =
    file !== undefined && path.isAbsolute(file) ? path.relative(backlog.top, file) : file;
  backlog.record({
    type: 'task_ended',
    task: task.id,
    ...ending,
    ...(work?.saved?.caution && { cautions: [...(ending.cautions ?? []), work.saved.caution] }),
    error: ending.error && secrets.redact(ending.error),
    branch,
    check_output,
  });
  return true;
}

/** A refusal, or git's complaint about the worktree, fails this task. Anything else leaves it as it is. */
async function endAfter(context: TaskContext, error: unknown): Promise<void> {
  const { work } = recordOf(context);
  if (context.signal.aborted && !work?.landing) {
    await end(context, { state: 'pending' });
    return;
  }
  const isOwn =
    error instanceof RouterError && error.code !== 'storage' && !isMachineFault(error.message);
  if (!statOf(context.repository.commonDir)) {
    const advice = 'Start the backlog again from where it is now; no work is lost.';
    throw new RouterError(
      'git',
      `The project has been moved from ${context.repository.git.cwd}. ${advice}`,
    );
  }
  if (!isOwn || work?.landing) throw error;
  const receipt = savedReceipt(context.backlog, recordOf(context));
  const isUnsaved = work?.run !== undefined && !work.saved && !(error instanceof SetupError);
  const aside = isUnsaved && (await saveAfterError(context, work, { goesOn: false, receipt }));
  const message = messageOf(error) + (aside ? ` Its files are kept in ${aside}` : '');
  if (receipt) await releaseSnapshots(context, receipt);
  const check_output = error instanceof SetupError ? error.output : undefined;
  await end(context, { state: 'failed', outcome: 'failed', error: message, check_output });
}
