import path from 'node:path';
import { sumUsage, type Config, type RouteHints, type Usage } from '@cli-router/core/internal';
import type { Evidence, Hold } from '@cli-router/store/internal';
import { createReceipt, type Receipt } from '@cli-router/workflow/internal';
import type { StopReason, TaskCaution, TaskSource } from '../state/entries.js';
import { costOfRun, lastRun, secondsRun, type BacklogState, type TaskRun } from '../state/state.js';
import {
  standingOf,
  standingsOf,
  type TaskStanding,
  type TaskState,
} from '../state/task-states.js';
import { taskFileOf, type Backlog } from './catalog.js';

export interface ReceiptTask {
  readonly id: string;
  readonly title: string;
  readonly state: TaskState;
  readonly outcome: string | null;
  /** Its last run, or after `accept` that of the version which was taken. */
  readonly run_id: string | null;
  /** All its runs, the oldest first. It has more than one if it was redone or retried. */
  readonly runs: readonly { readonly id: string; readonly dir: string }[];
  readonly commit: string | null;
  /** Holds its work if it did not land. */
  readonly branch: string | null;
  readonly question: string | null;
  /** What the agent said, if it changed nothing. */
  readonly explanation: string | null;
  /** What the user has told it with `continue`. */
  readonly remarks: readonly string[];
  /** While it is reworked, or after that failed: its earlier version, which `accept` takes. */
  readonly earlier_commit: string | null;
  readonly cautions: readonly TaskCaution[];
  /** What the checks showed of its change; `null` if none has seen it. */
  readonly evidence: Evidence | null;
  /** Why its state is `held`. */
  readonly holds: readonly Hold[];
  readonly usage: Usage;
  readonly error: string | null;
  /** The file with the output of the check that failed. */
  readonly check_output: string | null;
  /** What the task itself asks for. */
  readonly route: RouteHints;
  readonly depends_on: readonly string[];
  /** The dependencies that have not landed. */
  readonly waits_for: readonly string[];
  readonly url: string | null;
  readonly started_at: string | null;
  readonly ended_at: string | null;
}

export interface BacklogReceipt extends Receipt {
  readonly backlog_id: string;
  readonly backlog_dir: string;
  readonly task_file: string | null;
  readonly source: TaskSource;
  /** The commit at which its branch starts. */
  readonly base: string | null;
  /** `null` while it runs, and after a kill. */
  readonly stop_reason: StopReason | null;
  readonly tasks: readonly ReceiptTask[];
}

type Conclusion = Pick<Receipt, 'outcome' | 'next_step' | 'failure_kind'>;

const FAILURE_KINDS: Partial<Record<StopReason, Receipt['failure_kind']>> = {
  baseline: 'check_failed',
  budget: 'budget_exceeded',
  interrupted: 'interrupted',
  error: 'configuration_error',
};

export function backlogReceipt(backlog: Backlog, config?: Config): BacklogReceipt {
  const { id, dir, top, state, live } = backlog;
  const end = state.session?.end;
  const exitCode = end?.exitCode ?? (live ? 0 : 1);
  const wasCut = !end || end.reason === 'interrupted';
  const tasks = [...standingsOf(state).values()].map((standing) => receiptTask(standing, backlog));
  return {
    ...createReceipt('backlog', config, {
      ...(!live && conclusionOf(tasks, exitCode, end?.reason)),
      status: live ? 'running' : wasCut ? 'interrupted' : exitCode === 0 ? 'succeeded' : 'failed',
      exit_code: exitCode,
      error: end?.error ?? (end || live ? null : 'The router was killed.'),
      warnings: state.session?.warnings ?? [],
      duration_seconds: Number(secondsRun(state).toFixed(3)),
      usage: usageInBudget(state),
      sandbox: state.sandbox ?? null,
      branch: state.branch?.name ?? null,
    }),
    backlog_id: id,
    backlog_dir: dir,
    task_file: taskFileOf(backlog) ?? null,
    source: state.source,
    base: state.branch?.base ?? null,
    stop_reason: end?.reason ?? null,
    baseline:
      state.baseline?.map((check) => ({ ...check, output: path.resolve(top, check.output) })) ?? [],
    tasks,
  };
}

/** What counts against the budget. */
function usageInBudget({ tasks, period }: BacklogState): Usage {
  const runs = [...tasks.values()].flatMap((task) => task.runs);
  return sumUsage(runs.filter((run) => run.period === period).map(usageOfRun));
}

/** Of an attempt that is under way or was killed, only the cost is known. */
function usageOfRun(run: TaskRun): Usage {
  const usage = sumUsage([run.usage]);
  return run.spent === undefined ? usage : { ...usage, cost_usd: costOfRun(run) };
}

/** One task of the receipt, at a cost that does not grow with the backlog. */
export function taskReceipt(backlog: Backlog, id: string): ReceiptTask | undefined {
  const standing = standingOf(backlog.state, id);
  return standing && receiptTask(standing, backlog);
}

export function receiptTask(
  { record, state, waitsFor }: TaskStanding,
  { top, live }: Pick<Backlog, 'top' | 'live'>,
): ReceiptTask {
  const { head, ending, runs } = record;
  return {
    id: head.id,
    title: head.title,
    state: state === 'running' && !live ? 'pending' : state,
    outcome: ending?.outcome ?? null,
    run_id: lastRun(record)?.id ?? null,
    runs: runs.map(({ id, dir }) => ({ id, dir: path.resolve(top, dir) })),
    commit: ending?.commit ?? null,
    branch: record.branch ?? null,
    question: ending?.question ?? null,
    explanation: ending?.explanation ?? null,
    remarks: record.remarks ?? [],
    earlier_commit: record.reworks?.ending.commit ?? null,
    cautions: ending?.cautions ?? [],
    evidence: ending?.evidence ?? null,
    holds: ending?.holds ?? [],
    usage: sumUsage(runs.map(usageOfRun)),
    error: ending?.error ?? null,
    check_output:
      ending?.check_output === undefined ? null : path.resolve(top, ending.check_output),
    route: head.route,
    depends_on: head.depends_on,
    waits_for: waitsFor,
    url: head.url ?? null,
    started_at: record.startedAt ?? null,
    ended_at: record.endedAt ?? null,
  };
}

/** What a backlog that has stopped comes to, in the words of a run's receipt. It is as good as its worst task. */
function conclusionOf(
  tasks: readonly ReceiptTask[],
  exitCode: number,
  reason: StopReason = 'interrupted',
): Conclusion {
  const has = (...states: TaskState[]): boolean =>
    tasks.some(({ state }) => states.includes(state));
  const merge = has('landed') ? 'merge' : null;
  if (exitCode === 0) {
    const outcomes = tasks.filter(({ commit }) => commit !== null).map(({ outcome }) => outcome);
    const outcome =
      outcomes.length === 0
        ? 'no_change'
        : outcomes.includes('unverified')
          ? 'unverified'
          : 'verified';
    return { outcome, next_step: merge, failure_kind: null };
  }
  const waiting = (['needs_answer', 'held'] as const).find((state) => has(state));
  const goOn = reason === 'budget' ? 'raise_budget' : has('pending') ? 'resume' : merge;
  return {
    outcome: waiting && !has('failed', 'no_change', 'pending') ? waiting : 'failed',
    next_step: has('needs_answer') ? 'answer' : has('held') ? 'accept' : goOn,
    failure_kind: FAILURE_KINDS[reason] ?? null,
  };
}
