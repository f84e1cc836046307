// One task's turn, as a list of phases: prepare, run, verify, land.
import { messageOf, RouterError } from '@cli-router/core/internal';
import { statOf } from '@cli-router/git/internal';
import {
  holdsOf,
  listFiles,
  SetupError,
  testsChangedReason,
  type CheckRun,
  type Receipt,
} from '@cli-router/workflow/internal';
import { releaseSnapshots } from '../records/holder.js';
import { branchOf } from '../run/branch.js';
import type { BacklogContext } from '../run/context.js';
import { withOutput } from '../run/verifier.js';
import type { SavedWork, TaskEnding } from '../state/entries.js';
import { asSeen } from '../tasks/identity.js';
import type { Task } from '../tasks/task.js';
import { recordOf, workOf, type TaskContext } from './context.js';
import { isMachineFault, judgeRun } from './judge.js';
import { endingOf, land } from './land.js';
import { keepOnBranch } from './own-branch.js';
import { anotherRound, beginRework, endingIfIdle } from './rework.js';
import { plansOf, saidIn, saveAfterError, saveWork } from './save-work.js';
import { runToStop, savedReceipt } from './task-run.js';
import { inTurnToLand, verifyOnTip, type LandingFailure, type TaskChange } from './verify.js';

/** A run that has passed all its stages, and the commit that has its work. */
interface Finished {
  readonly receipt: Receipt;
  readonly saved: SavedWork;
  /** How the task ends if its change proves good. */
  readonly ending: TaskEnding;
  readonly change: TaskChange;
}

/**
 * Takes a task as far as it will go. It is `running` by the time that this returns its promise.
 * @throws for a fault that is not the task's, and that must stop the backlog.
 */
export async function takeTurn(outer: BacklogContext, task: Task): Promise<void> {
  const { backlog, worktrees } = outer;
  const worktree = worktrees.take(backlog.state.tasks.get(task.id)?.work);
  const context = { ...outer, task, worktree };
  try {
    for (let isOver = false; !isOver;) {
      await prepare(context);
      const finished = await run(context);
      if (!finished) continue;
      if ('state' in finished) {
        await land(context, task.id, finished);
        return;
      }
      isOver = await inTurnToLand(context, finished.change, async (ahead) => {
        const ending = await verify(context, finished, ahead);
        if (ending) await land(context, task.id, ending);
        return ending !== undefined;
      });
    }
  } catch (error) {
    await land(context, task.id, await endingAfter(context, error));
  } finally {
    worktrees.release(worktree);
  }
}

async function prepare(context: TaskContext): Promise<void> {
  const { backlog, task, worktree, secrets } = context;
  const { work } = recordOf(context);
  const base = work && (work.run ?? work.from) ? work.base : branchOf(backlog.state).tip;
  const seen = asSeen(task, (text) => secrets.redact(text));
  backlog.record({ type: 'task_started', task: task.id, base, worktree: worktree.dir, seen });
  await beginRework(context);
}

/**
 * Takes the task's run to its next stop, and saves its work. Returns an ending if there is nothing to
 * verify, and nothing if the user has said more meanwhile, which takes another run.
 */
async function run(context: TaskContext): Promise<Finished | TaskEnding | undefined> {
  const { backlog, task, limits } = context;
  const receipt = await runToStop(context, workOf(context));
  const { ending: judged, pause, until, wasIdle } = judgeRun(receipt, limits);
  if (pause === 'error') throw new RouterError('storage', judged.error ?? '');
  if (pause) backlog.record({ type: 'queue_paused', reason: pause, until });

  const goesOn = judged.state === 'pending' || judged.state === 'needs_answer';
  const work = workOf(context);
  const saved = work.saved ?? (await saveWork(context, work, { goesOn, receipt }));
  if (!goesOn) await releaseSnapshots(context.repository.git, receipt.run_dir);
  const mayBeIdle = wasIdle === true || judged.state === 'landed' || judged.state === 'no_change';
  const ending = (mayBeIdle ? await endingIfIdle(context, saved, receipt) : undefined) ?? judged;
  if (!goesOn && anotherRound(context, saved, ending)) return undefined;
  if (ending.state !== 'landed') return ending;
  if (saved.submodules.length > 0) {
    const error = `It changed a submodule or a nested repository (${listFiles(saved.submodules, 5)}), which a backlog cannot commit.`;
    return {
      ...ending,
      state: 'failed',
      outcome: 'failed',
      evidence: receipt.evidence ?? undefined,
      error,
    };
  }
  const run = { evidence: receipt.evidence, plans: plansOf(context, receipt) };
  return { receipt, saved, ending, change: { task, base: work.base, commit: saved.commit, run } };
}

/** `undefined` if the task has another run to do: on the new tip, or for the user's remarks. */
async function verify(
  context: TaskContext,
  finished: Finished,
  ahead: CheckRun | undefined,
): Promise<TaskEnding | undefined> {
  const { receipt, saved, ending, change } = finished;
  const result = await verifyOnTip(context, change, ahead);
  if (!result) return { ...ending, state: 'no_change', outcome: 'no_change' };
  if (result.type === 'failure') return failOrRedo(context, finished, result);
  if (anotherRound(context, saved, ending)) return undefined;
  if (recordOf(context).progress === 'cancelled') return { state: 'pending' };
  const holds = holdsOf(result.evidence, saidIn(receipt, testsChangedReason));
  return endingOf(result, holds, ending.cautions);
}

/** A task that only the tasks before it have made fail is done again, once. */
async function failOrRedo(
  context: TaskContext,
  { ending: { cautions }, change }: Finished,
  { problem, output, evidence, hasTipMoved }: LandingFailure,
): Promise<TaskEnding | undefined> {
  const { redone, progress } = recordOf(context);
  if (redone !== undefined || !hasTipMoved || progress === 'cancelled')
    return {
      state: 'failed',
      outcome: 'failed',
      cautions,
      evidence,
      error: problem,
      check_output: output,
    };
  const reason = withOutput(problem, output);
  const branch = await keepOnBranch(context, context.task.id, change.commit);
  context.backlog.record({ type: 'task_redone', task: context.task.id, reason, branch });
  return undefined;
}

/** A refusal, or git's complaint about the worktree, fails this task. Anything else leaves it as it is. */
async function endingAfter(context: TaskContext, error: unknown): Promise<TaskEnding> {
  const record = recordOf(context);
  if (context.signal.aborted && !record.landing) return { state: 'pending' };
  const isOwn =
    error instanceof RouterError && error.code !== 'storage' && !isMachineFault(error.message);
  if (!statOf(context.repository.commonDir)) {
    const advice = 'Start the backlog again from where it is now; no work is lost.';
    throw new RouterError(
      'git',
      `The project has been moved from ${context.repository.git.cwd}. ${advice}`,
    );
  }
  if (!isOwn || record.landing) throw error;
  const { work } = record;
  const receipt = savedReceipt(context.backlog, record);
  const isUnsaved = work?.run !== undefined && !work.saved && !(error instanceof SetupError);
  const aside = isUnsaved && (await saveAfterError(context, work, { goesOn: false, receipt }));
  const message = messageOf(error) + (aside ? ` Its files are kept in ${aside}` : '');
  if (receipt) await releaseSnapshots(context.repository.git, receipt.run_dir);
  const check_output = error instanceof SetupError ? error.output : undefined;
  return { state: 'failed', outcome: 'failed', error: message, check_output };
}
