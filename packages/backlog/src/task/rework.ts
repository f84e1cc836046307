// What the user's remarks do to a task: a run that goes on from its earlier work, and lands in its place.
import { oneLine, RouterError } from '@cli-router/core/internal';
import { treeOf } from '@cli-router/git/internal';
import {
  readArtifact,
  startContinue,
  startRun,
  type Receipt,
  type RunHandle,
  type RunOptions,
} from '@cli-router/workflow/internal';
import { backlogDelivery } from '../deliver/from-backlog.js';
import { branchOf, moveTip } from '../run/branch.js';
import type { BacklogContext, Uses } from '../run/context.js';
import { rewriteBranch } from '../run/rewrite.js';
import type { SavedWork, TaskEnding } from '../state/entries.js';
import { unheardRemarks, type TaskWork } from '../state/state.js';
import { recordOf, type TaskContext, type TaskUses } from './context.js';
import { restorePlan } from './plan.js';
import { followUpFor, requestFor } from './request.js';

const EXPLANATION_BYTES = 4000;

/** Where a task's commit goes. */
export interface LandingPlace {
  readonly parent: string;
  /** Puts a checked child of `parent` on the branch. */
  readonly put: (commit: string) => Promise<unknown>;
}

/** Has a turn that has no run yet go on from the version of the task that landed, if one did. */
export async function beginRework(
  context: TaskUses<'backlog' | 'repository' | 'task'>,
): Promise<void> {
  const { backlog, task } = context;
  const { reworks, followsUp, work, redone } = recordOf(context);
  if (!work || work.run !== undefined || work.from) return;
  const own = reworks && (await findOwnCommit(context, task.id));
  // After a clash, the earlier change is what does not fit.
  const base = own?.parent ?? work.base;
  const commit = redone === undefined ? (own?.commit ?? base) : base;
  const run = redone === undefined ? (own ? reworks.run : followsUp?.run) : undefined;
  if (own ?? followsUp)
    backlog.record({ type: 'work_continued', task: task.id, base, from: { commit, run } });
}

/** Starts a run in a worktree that is at the work's base: in the conversation of its earlier work, if it can be. */
export async function startNewRun(
  context: TaskContext,
  { base, from }: TaskWork,
  options: RunOptions,
): Promise<RunHandle> {
  const { worktree, signal } = context;
  if (from && from.commit !== base) await worktree.restore({ from: base, to: from.commit });
  if (from?.run !== undefined) {
    restorePlan(context);
    try {
      return await startContinue({
        ...options,
        id: from.run,
        prompt: followUpFor(context, from.run),
      });
    } catch (error) {
      // That run is gone, or cannot be followed up. A new one is told everything.
      if (!(error instanceof RouterError) || error.code !== 'usage') throw error;
    }
  }
  const prompt = await requestFor(context, base);
  signal.throwIfAborted();
  return startRun({ ...options, prompt });
}

/** Gives a task whose run has ended one more round, if the user has said more meanwhile. Returns whether it did. */
export function anotherRound(
  context: TaskUses<'backlog' | 'task'>,
  saved: SavedWork,
  ending: TaskEnding,
): boolean {
  const record = recordOf(context);
  const { work, progress } = record;
  if (!work || progress !== 'running' || unheardRemarks(record).length === 0) return false;
  const from = { commit: saved.commit, run: work.run, ending };
  context.backlog.record({ type: 'work_continued', task: context.task.id, base: work.base, from });
  return true;
}

/** What it means that a run ended with the files that it was given; `undefined` if it changed them. */
export async function endingIfIdle(
  context: TaskUses<'backlog' | 'repository' | 'task'>,
  { commit }: SavedWork,
  receipt: Receipt,
): Promise<TaskEnding | undefined> {
  const { git } = context.repository;
  const { base, from } = recordOf(context).work ?? {};
  const given = from?.commit ?? base ?? commit;
  if (
    commit !== base &&
    commit !== given &&
    (await treeOf(git, commit)) !== (await treeOf(git, given))
  )
    return undefined;
  const explanation = editorsAnswer(receipt);
  if (from?.ending?.state !== 'landed' || commit === base)
    return { state: 'no_change', outcome: 'no_change', cautions: receipt.cautions, explanation };
  const message = `The agent changed nothing after your remark, and said: ${oneLine(explanation ?? '', 500)}`;
  return {
    ...from.ending,
    cautions: [...(from.ending.cautions ?? []), { code: 'remark_changed_nothing', message }],
  };
}

/** The end of the branch or, for a rework, the place of the earlier version. The caller holds `landing`. */
export async function landingPlace(context: BacklogContext, task: string): Promise<LandingPlace> {
  const { state } = context.backlog;
  const own = state.tasks.get(task)?.reworks && (await findOwnCommit(context, task));
  if (own)
    return {
      parent: own.parent,
      put: (commit) => rewriteBranch(context, { replace: { task, commit } }),
    };
  const { tip } = branchOf(state);
  return { parent: tip, put: (commit) => moveTip(context, { from: tip, to: commit }) };
}

/** The task's commit as the branch has it now, since the user may have amended it there. */
async function findOwnCommit(
  { backlog, repository }: Uses<'backlog' | 'repository'>,
  task: string,
): Promise<{ commit: string; parent: string } | undefined> {
  const { base = '', commits = [] } = (await backlogDelivery(repository.git, backlog.state)) ?? {};
  const at = commits.findIndex((each) => each.task === task);
  const own = commits[at];
  return own && { commit: own.commit, parent: commits[at - 1]?.commit ?? base };
}

/** A reviewer may have spoken after the agent that was to make the change. */
function editorsAnswer({ run_dir, stages }: Receipt): string | undefined {
  const name = stages.findLast(({ access, artifacts }) => access === 'edit' && artifacts.extracted)
    ?.artifacts.extracted;
  const answer =
    name && run_dir ? readArtifact({ dir: run_dir }, name, -EXPLANATION_BYTES).trim() : '';
  return answer === '' ? undefined : answer;
}
