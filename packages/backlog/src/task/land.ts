import path from 'node:path';
import { oneLine } from '@cli-router/core/internal';
import { mergeChange, treeOf } from '@cli-router/git/internal';
import { logExcerpt, type CommandCheck, type Receipt } from '@cli-router/workflow/internal';
import { runChecks } from '../run/checks.js';
import type { SavedWork, TaskEnding } from '../state/entries.js';
import { unheardRemarks } from '../state/state.js';
import { recordOf, type TaskContext } from './context.js';
import { landingPlace } from './rework.js';
import { commitTask } from './save-work.js';

/** Why a change that passed its own run cannot go on the branch. */
export interface Misfit {
  /** One sentence. */
  readonly problem: string;
  /** The output of the check that failed, and the file that has it. */
  readonly output?: { readonly text: string; readonly file: string };
  /** Other tasks have landed since it began, so doing it again may help. */
  readonly hasTipMoved: boolean;
}

/** A task whose run has succeeded. */
export interface Finished {
  readonly base: string;
  readonly saved: SavedWork;
  readonly ending: TaskEnding;
  readonly receipt: Receipt;
}

/** Puts a task's saved work on the branch as one commit that has passed the checks. The caller holds `landing`. */
export async function land(
  context: TaskContext,
  { base, saved, ending, receipt }: Finished,
): Promise<TaskEnding | Misfit> {
  const {
    backlog,
    repository: { git },
    task,
    worktree,
    workflows,
    signal,
  } = context;
  const { parent: tip, put } = await landingPlace(context, task.id);
  const hasTipMoved = tip !== base;
  let { commit } = saved;
  if (hasTipMoved) {
    const merged = await mergeChange(git, { from: base, to: commit }, tip);
    if ('clashes' in merged) {
      const files = oneLine(merged.clashes.slice(0, 20).join(', '), 1000);
      return {
        problem: `The change clashed with tasks that landed meanwhile, in: ${files}.`,
        hasTipMoved,
      };
    }
    if (merged.tree === (await treeOf(git, tip)))
      return { ...ending, state: 'no_change', outcome: 'no_change' };
    commit = await commitTask(context, merged.tree, tip);
  }

  const { checks } = workflows.planOf(task);
  const isAsChecked = !hasTipMoved && !saved.isTrimmed && isVerifiedBy(context, receipt, checks);
  const mustCheck = checks.length > 0 && !isAsChecked;
  if (mustCheck) {
    await worktree.reset(commit, signal);
    const results = await runChecks(context, checks, {
      worktree: worktree.dir,
      name: task.id,
      all: false,
    });

    const red = results.find(({ passed }) => !passed);
    if (red) {
      const where = hasTipMoved
        ? 'together with the tasks that landed meanwhile'
        : 'on the change as it would be committed';
      const output = { text: logExcerpt(path.resolve(backlog.top, red.output)), file: red.output };
      return {
        problem: `The check '${oneLine(red.command, 200)}' failed ${where}.`,
        output,
        hasTipMoved,
      };
    }
  }

  const record = recordOf(context);
  if (record.progress === 'cancelled' || unheardRemarks(record).length > 0)
    return { state: 'pending' };
  const landed = { ...ending, commit, outcome: mustCheck ? 'verified' : ending.outcome };
  backlog.record({ type: 'task_landing', task: task.id, ending: landed });
  await put(commit);
  return landed;
}

/** A restart may have added a check since the run ended. */
function isVerifiedBy(
  { secrets }: TaskContext,
  { outcome, stages }: Receipt,
  checks: readonly CommandCheck[],
): boolean {
  const ran = new Set(
    stages
      .flatMap((attempt) => attempt.checks ?? [])
      .filter(({ passed }) => passed)
      .map(({ description }) => description),
  );
  return outcome === 'verified' && checks.every(({ command }) => ran.has(secrets.redact(command)));
}
