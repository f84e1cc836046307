// Puts a task's change on the tip of the branch, and verifies it there.
import { oneLine } from '@cli-router/core/internal';
import { areStored, changedPaths, mergeChange, treeOf } from '@cli-router/git/internal';
import type { Evidence } from '@cli-router/store/internal';
import type { CheckRun } from '@cli-router/workflow/internal';
import { branchOf } from '../run/branch.js';
import type { BacklogContext } from '../run/context.js';
import { checkTree, verifyTask } from '../run/verifier.js';
import type { TaskHead } from '../tasks/task.js';
import { landingPlace } from './rework.js';
import { commitTask, messageOfCommit } from './save-work.js';

/** A task's work, as one commit on its base. */
export interface TaskChange {
  readonly task: TaskHead;
  readonly base: string;
  readonly commit: string;
  /** What its run found, and the plan files that the run's checks may have seen beside the commit. */
  readonly run?: { readonly evidence: Evidence | null; readonly plans: readonly string[] };
}

/** A commit on the tip whose checks pass. */
export interface Candidate {
  readonly type: 'candidate';
  readonly commit: string;
  readonly evidence: Evidence;
}

/** Why a change that passed its own run cannot go on the branch. */
export interface LandingFailure {
  readonly type: 'failure';
  /** One sentence. */
  readonly problem: string;
  /** The file with the output of the check that failed. */
  readonly output?: string;
  readonly evidence?: Evidence;
  /** Other tasks have landed since it began, so doing it again may help. */
  readonly hasTipMoved: boolean;
}

/**
 * Calls `land` in the change's turn, holding `landing`. While it waits, its checks run on the tree that
 * it is expected to land as. Verdicts are kept by tree, so a wrong guess costs a run and decides nothing.
 */
export async function inTurnToLand<Result>(
  context: BacklogContext,
  { task, base, commit }: TaskChange,
  land: (ahead: CheckRun | undefined) => Promise<Result>,
): Promise<Result> {
  const { backlog, landing, landingLine } = context;
  const change = { from: base, to: commit };
  const checkAhead = async (): Promise<CheckRun | undefined> => {
    const tree = await landingLine.join(change, branchOf(backlog.state).tip);
    return tree === undefined ? undefined : checkTree(context, task, tree, 'trial');
  };
  // A rework lands in its old place. Whatever stops the checks here stops them in the turn too, and counts there.
  const isAtEnd = !backlog.state.tasks.get(task.id)?.reworks;
  const ahead = isAtEnd ? checkAhead().catch(() => undefined) : undefined;
  return landing.run(async () => land(await ahead).finally(() => landingLine.leave(change)));
}

/** `undefined` if the tip has the whole change already. The caller holds `landing`. */
export async function verifyOnTip(
  context: BacklogContext,
  change: TaskChange,
  ahead?: CheckRun,
): Promise<Candidate | LandingFailure | undefined> {
  const { git } = context.repository;
  const { task, base, commit } = change;
  const { parent: tip } = await landingPlace(context, task.id);
  const hasTipMoved = tip !== base;
  const merged = await mergeChange(git, { from: base, to: commit }, tip);
  if ('clashes' in merged) {
    const files = oneLine(merged.clashes.slice(0, 20).join(', '), 1000);
    const problem = `The change clashed with tasks that landed meanwhile, in: ${files}.`;
    return { type: 'failure', problem, hasTipMoved };
  }
  if (merged.tree === (await treeOf(git, tip))) return undefined;

  const message = await messageOfCommit(git, commit);
  const earlier = await evidenceOfRun(context, change);
  const given = (hasTipMoved ? undefined : earlier?.tree) ?? merged.tree;
  const { evidence, tree, results } = await verifyTask(context, task, {
    base: tip,
    tree: given,
    commit: { parent: tip, message },
    earlier,
  });
  const red = results.find(({ passed }) => !passed);
  if (red) {
    const where = hasTipMoved
      ? 'together with the tasks that landed meanwhile'
      : 'on the change as it would be committed';
    const problem = `The check '${oneLine(red.description, 200)}' failed ${where}.`;
    return { type: 'failure', problem, output: red.output, evidence, hasTipMoved };
  }
  const isAsSaved = !hasTipMoved && tree === given;
  return {
    type: 'candidate',
    evidence: {
      ...evidence,
      check_runs: evidence.check_runs + (ahead?.runs ?? 0),
      seconds: Number((evidence.seconds + (ahead?.seconds ?? 0)).toFixed(3)),
    },
    commit: isAsSaved ? commit : await commitTask(context, { tree, parent: tip, message }),
  };
}

/** The run's evidence, if it is about this very commit. */
async function evidenceOfRun(
  { repository: { git } }: BacklogContext,
  { commit, run }: TaskChange,
): Promise<Evidence | undefined> {
  const { evidence, plans = [] } = run ?? {};
  if (!evidence?.tree) return undefined;
  const own = await treeOf(git, commit);
  if (evidence.tree === own) return evidence;
  if (!(await areStored(git, [evidence.tree]))) return undefined;
  const differing = await changedPaths(git, { from: own, to: evidence.tree });
  return differing.every((file) => plans.includes(file)) ? evidence : undefined;
}
