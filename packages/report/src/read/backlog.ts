import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import {
  backlogReceipt,
  budgetSpent,
  projectNotes,
  taskReceipt,
  type Backlog,
  type BacklogReceipt,
  type ReceiptTask,
  type StopReason,
} from '@cli-router/backlog/internal';
import { counted, sumUsage } from '@cli-router/core/internal';
import { listFolders } from '@cli-router/store/internal';
import { readRunAt } from '@cli-router/workflow/internal';
import { sum } from '../summary/collections.js';
import type {
  BranchState,
  Report,
  ReportFacts,
  ReportPullRequest,
  ReportTask,
} from '../summary/model.js';
import { wasUnavailable } from '../summary/providers.js';
import { summarise } from '../summary/summarise.js';
import { failureLabel } from '../words/labels.js';
import { listed } from '../words/quantities.js';
import { causeIn, withCause } from './cause.js';
import { allowanceFor, factsOfRuns, failureIn, type Allowance, type ReadOptions } from './work.js';

const REASONS: Readonly<Record<StopReason, string>> = {
  finished: '',
  limit: 'It ran as many tasks as --limit allows.',
  until: 'The time that --until set had come.',
  budget: 'The budget is spent.',
  failures: 'Too many tasks failed in a row.',
  no_provider: 'No provider could work, and it could not wait for one.',
  baseline: 'The setup or a check failed before any task.',
  requested: 'It was asked to stop.',
  interrupted: 'It was interrupted.',
  error: 'It could not go on.',
};

/** By a task's id, its summary and the receipt that it was read for. */
export type TaskCache = Map<string, { readonly key: string; readonly task: ReportTask }>;

export interface BacklogReadOptions extends ReadOptions {
  /** Spares a caller that polls, always with the same options, from reading the same runs again. */
  readonly cache?: TaskCache | undefined;
}

export async function reportOnBacklog(
  backlog: Backlog,
  { details, brief, only, cache }: BacklogReadOptions = {},
): Promise<Report> {
  const { id, live, state } = backlog;
  const receipt = backlogReceipt(backlog);
  const all = only
    ? receipt.tasks.filter((task) => only.includes(task.id))
    : receipt.tasks.map((task) => (isFromEarlierBranch(task, backlog) ? asDone(task) : task));
  const allowance = details ? allowanceFor(all.filter(({ run_id }) => run_id).length) : undefined;
  const tasks: ReportTask[] = [];
  for (const task of all) {
    const key = cache ? JSON.stringify(task) : '';
    const known = cache?.get(task.id);
    if (known?.key === key && task.state !== 'running') {
      tasks.push({ ...known.task, is_earlier: isEarlier(task, state) });
      continue;
    }
    const read = taskOf(task, backlog, { allowance, brief });
    tasks.push(read);
    cache?.set(task.id, { key, task: read });
    // A server makes its page in the process that runs its agents.
    if (!brief) await yieldToOthers();
  }
  const now = new Date();
  const sinceLastEntry = live ? (now.getTime() - Date.parse(state.updatedAt)) / 1000 : 0;
  return summarise({
    kind: 'backlog',
    id,
    name: backlogName(backlog),
    live,
    sandbox: receipt.sandbox,
    branch: receipt.branch,
    branch_state: branchStateOf(backlog, receipt),
    is_unchecked: (state.commands?.checks ?? state.baseline)?.length === 0,
    left_by_limit: only ? 0 : leftByLimit(backlog, tasks),
    ...stopOf(backlog, receipt, tasks),
    continue_with: state.source.kind === 'feed' ? ['serve'] : ['backlog', id],
    has_siblings: listFolders(path.dirname(backlog.dir)).length > 1,
    next_budget: nextBudget(backlog),
    is_budget_spent: budgetSpent(state) >= (state.session?.limits.budget ?? Infinity),
    pull_requests: only ? [] : pullRequestsOf(backlog),
    started_at: all.flatMap(({ started_at }) => started_at ?? []).sort()[0] ?? state.createdAt,
    generated_at: now.toISOString(),
    duration_seconds: receipt.duration_seconds + Math.max(sinceLastEntry, 0),
    usage: sumUsage(tasks.map(({ usage }) => usage)),
    tasks,
    notes: projectNotes(state).filter(({ task }) => only?.includes(task) ?? true),
    ...(only && {
      branch_state: null,
      stopped: null,
      stop_cause: null,
      next_step: null,
      duration_seconds: sum(tasks.map((task) => task.duration_seconds)),
    }),
  });
}

/** One task with its diffs and logs. */
export function taskInDetail(backlog: Backlog, id: string): ReportTask | undefined {
  const task = taskReceipt(backlog, id);
  return task && taskOf(task, backlog, { allowance: allowanceFor(1), brief: false });
}

export function backlogName({ state: { source } }: Backlog): string {
  if (source.kind === 'file') return source.path;
  return source.kind === 'feed' ? 'Task server' : 'standard input';
}

function pullRequestsOf({ state }: Backlog): ReportPullRequest[] {
  const open = [...state.pullRequests.values()].filter((record) => record.state === 'open');
  return open.map(({ url, branch, changes, pushedAt }) => {
    const tasks = changes.flatMap(({ task }) => task ?? []);
    const reworked = tasks.filter((id) => {
      const { progress, endedAt = '' } = state.tasks.get(id) ?? {};
      return progress === 'landed' && Date.parse(endedAt) > Date.parse(pushedAt);
    });
    return { url, branch, tasks, reworked };
  });
}

function nextBudget({ state }: Backlog): string | undefined {
  const { budget, budget_per } = state.session?.limits ?? {};
  if (!budget) return undefined;
  return `${Math.ceil(budgetSpent(state) + budget)}${budget_per ? `/${budget_per}` : ''}`;
}

function branchStateOf({ live }: Backlog, receipt: BacklogReceipt): BranchState | null {
  const { branch, tasks, stop_reason } = receipt;
  // A backlog that is starting, or failed as it did, has yet to make its branch.
  if (branch === null) return live || stop_reason === 'error' ? null : 'gone';
  return tasks.some(({ state }) => state === 'landed') ? 'unmerged' : 'settled';
}

/** Why a backlog has tasks left that it is not working on. */
function stopOf(
  { live, state }: Backlog,
  { stop_reason, error, baseline }: BacklogReceipt,
  tasks: readonly ReportTask[],
): Pick<ReportFacts, 'stopped' | 'stop_cause' | 'next_step'> {
  const reason = live ? state.session?.paused : stop_reason;
  const left = tasks.filter((task) => task.state === 'pending').length;
  const isFault = reason === 'baseline' || reason === 'error';
  if (reason === undefined || (left === 0 && !isFault))
    return { stopped: null, stop_cause: null, next_step: reason === 'limit' ? 'resume' : null };
  // The recorded error has the figures or the cause, where there are any.
  const isRecorded = reason === null || isFault || reason === 'budget';
  const why = (isRecorded ? error : null) ?? (reason && REASONS[reason]);
  const rest = left > 0 && `${counted(left, 'task is', 'tasks are')} still to do.`;
  const outage = reason === 'no_provider' ? outageOf(tasks) : undefined;
  // A retry lifts a pause, but the limits of this start would bring it back at once.
  const needsRestart = live && reason !== 'failures' && reason !== 'no_provider';
  const restart = reason === 'budget' ? 'start it again with a larger --budget' : 'start it again';
  const advice = needsRestart
    ? `To go on, stop it and ${restart}.`
    : 'A retry of any task lets it go on.';
  const red = reason === 'baseline' ? baseline.find(({ passed }) => !passed) : undefined;
  return {
    stopped: listed([outage?.words ?? why, rest, live && advice], ' '),
    stop_cause: outage?.cause ?? causeIn(red?.output),
    next_step: needsRestart ? 'stop' : reason === 'budget' ? 'raise_budget' : 'resume',
  };
}

/** How each provider last failed the tasks that are still to do, and the last thing that one said. */
function outageOf(
  tasks: readonly ReportTask[],
): { words: string; cause: string | null } | undefined {
  const failed = tasks
    .flatMap(({ state, attempts }) => (state === 'pending' ? attempts : []))
    .filter(wasUnavailable);
  const kinds = new Map(
    failed.map(({ tool, failure_kind }) => [tool, failureLabel(failure_kind ?? '')]),
  );
  if (kinds.size === 0) return undefined;
  const each = [...kinds].map(([tool, label]) => `${tool}: ${label}`);
  const cause = failed.findLast(({ error }) => error)?.error ?? null;
  return { words: `No provider could work (${each.join('; ')}).`, cause };
}

function leftByLimit({ state }: Backlog, tasks: readonly ReportTask[]): number {
  const { limit, only } = state.session?.limits ?? {};
  if (limit === undefined) return 0;
  return tasks.filter(({ id, state: shown }) => {
    const { head, progress } = state.tasks.get(id) ?? {};
    const wasChosen = only?.includes(id) ?? head?.status === 'open';
    return shown === 'skipped' && progress === 'pending' && wasChosen;
  }).length;
}

function isEarlier({ ended_at }: ReceiptTask, { nightStartedAt }: Backlog['state']): boolean {
  return Date.parse(ended_at ?? '') < Date.parse(nightStartedAt ?? '');
}

/** What was merged before the branch started anew belongs to an earlier night's report. */
function isFromEarlierBranch({ id, state }: ReceiptTask, backlog: Backlog): boolean {
  return state === 'merged' && !backlog.state.landed.includes(id);
}

function asDone(task: ReceiptTask): ReceiptTask {
  const unused = {
    run_id: null,
    runs: [],
    cautions: [],
    evidence: null,
    started_at: null,
    usage: sumUsage([]),
  };
  return { ...task, ...unused, state: 'done' };
}

function taskOf(
  task: ReceiptTask,
  { state }: Backlog,
  { allowance, brief }: { allowance: Allowance | undefined; brief: boolean | undefined },
): ReportTask {
  const { id, title, outcome, run_id, commit, branch, question, error, cautions } = task;
  // The backlog's own journal has the state, cautions and cost of a task that landed in one run.
  const isSkipped = brief === true && commit !== null && task.runs.length === 1;
  const runs = isSkipped
    ? []
    : task.runs.flatMap(({ dir }) => (fs.existsSync(dir) ? readRunAt(dir) : []));
  const last = runs.find((run) => run.id === run_id && run.status !== 'unknown');
  // The plan and the task file are kept out of a task's commit.
  const leaveOut = [
    ...(last?.plan_path ? [path.posix.join(state.cwd, last.plan_path)] : []),
    ...(state.source.kind === 'file' ? [state.source.path] : []),
  ];
  const { work: underWay, answers = [] } = state.tasks.get(id) ?? {};
  const { from, base } = underWay ?? {};
  const builtOn = runs.find((run) => run.id === from?.run && from.commit !== base);
  const work = factsOfRuns(last ? runs : [], { last, builtOn, allowance, leaveOut, brief });
  const isWhole = last !== undefined && runs.length === task.runs.length;
  return {
    id,
    title,
    state: task.state,
    outcome,
    run_id,
    commit,
    branch,
    is_earlier: isEarlier(task, state),
    blocked_by: task.state === 'blocked' ? task.waits_for : [],
    question,
    error,
    cautions,
    evidence: task.evidence,
    holds: task.state === 'held' ? task.holds.map(withCause) : [],
    remarks: [...answers.map(({ answer }) => answer), ...task.remarks],
    earlier_commit: task.earlier_commit,
    ...work,
    summary: task.explanation ?? work.summary,
    ...(task.state !== 'failed' && failureIn(null, null)),
    // A task whose run succeeded has failed as it landed.
    ...(task.state === 'failed' && work.failure === null && failureIn(error, task.check_output)),
    duration_seconds: last ? sum(runs.map((run) => run.duration_seconds)) : null,
    // The backlog's own figure lags while a run is under way, but outlives a pruned one.
    usage: isWhole ? sumUsage(runs.map(({ usage }) => usage)) : task.usage,
    has_records: isSkipped || run_id === null || last !== undefined || task.state === 'running',
  };
}
