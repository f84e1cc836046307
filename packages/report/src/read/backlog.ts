import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import {
  backlogReceipt,
  type Backlog,
  type BacklogReceipt,
  type ReceiptTask,
} from '@cli-router/backlog/internal';
import { sumUsage } from '@cli-router/core/internal';
import { readRunAt } from '@cli-router/workflow/internal';
import { sum } from '../model/collections.js';
import { backlogArguments } from '../model/commands.js';
import type { ReportFacts } from '../model/report.js';
import type { ReportTask } from '../model/task.js';
import { allowanceFor, type Allowance } from './allowance.js';
import { causeIn } from './excerpts.js';
import { stopOf } from './stop.js';
import { workOf } from './work.js';

export async function backlogFacts(
  backlog: Backlog,
  { cwd, details }: { cwd: string; details: boolean },
): Promise<ReportFacts> {
  const { id, live, state } = backlog;
  const receipt = backlogReceipt(backlog);
  const listed = receipt.tasks.map((task) => (isFromEarlier(task, backlog) ? closed(task) : task));
  const allowance = details
    ? allowanceFor(listed.filter(({ run_id }) => run_id).length)
    : undefined;
  const tasks: ReportTask[] = [];
  for (const task of listed) {
    tasks.push(taskOf(task, backlog, allowance));
    // A server makes its page in the process that runs its agents.
    await yieldToOthers();
  }
  const now = new Date();
  const sinceLastEntry = live ? (now.getTime() - Date.parse(state.updatedAt)) / 1000 : 0;
  return {
    kind: 'backlog',
    id,
    ...sourceOf(receipt, cwd),
    live,
    branch: receipt.branch,
    ...stopOf(backlog, receipt),
    started_at: listed.flatMap(({ started_at }) => started_at ?? []).sort()[0] ?? state.createdAt,
    generated_at: now.toISOString(),
    duration_seconds: receipt.duration_seconds + Math.max(sinceLastEntry, 0),
    usage: sumUsage(tasks.map(({ usage }) => usage)),
    tasks,
  };
}

/** What was merged before the branch started anew belongs to an earlier night's report. */
function isFromEarlier({ id, state }: ReceiptTask, backlog: Backlog): boolean {
  return state === 'merged' && !backlog.state.landed.includes(id);
}

function closed(task: ReceiptTask): ReceiptTask {
  const unused = { run_id: null, runs: [], cautions: [], started_at: null, usage: sumUsage([]) };
  return { ...task, ...unused, state: 'done' };
}

function taskOf(
  task: ReceiptTask,
  { state }: Backlog,
  allowance: Allowance | undefined,
): ReportTask {
  const { id, title, outcome, run_id, commit, branch, question, error, cautions } = task;
  const runs = task.runs.flatMap(({ dir }) => (fs.existsSync(dir) ? readRunAt(dir) : []));
  const last = runs.find((run) => run.id === run_id && run.status !== 'unknown');
  // These two are kept out of a task's commit.
  const leaveOut = [
    ...(last?.plan_path ? [path.posix.join(state.cwd, last.plan_path)] : []),
    ...(state.source.kind === 'file' ? [state.source.path] : []),
  ];
  const work = workOf(last ? runs : [], { allowance, leaveOut });
  const isWhole = last !== undefined && runs.length === task.runs.length;
  return {
    id,
    title,
    state: task.state,
    outcome,
    run_id,
    commit,
    branch,
    blocked_by: task.state === 'blocked' ? task.waits_for : [],
    question,
    error,
    cautions,
    ...work,
    cause: task.state === 'failed' ? (causeIn(task.check_output) ?? work.cause) : null,
    duration_seconds: last ? sum(runs.map((run) => run.duration_seconds)) : null,
    // The backlog's own figure lags while a run is under way, but outlives a pruned one.
    usage: isWhole ? sumUsage(runs.map(({ usage }) => usage)) : task.usage,
    has_records: run_id === null || last !== undefined || task.state === 'running',
  };
}

function sourceOf(
  receipt: BacklogReceipt,
  cwd: string,
): Pick<ReportFacts, 'name' | 'continue_with'> {
  const { source, status } = receipt;
  const continue_with = backlogArguments(receipt, cwd);
  // A live server retries from its page, and no second one can start beside it.
  if (source.kind === 'feed')
    return { name: 'Task server', continue_with: status === 'running' ? null : continue_with };
  return { name: source.kind === 'file' ? source.path : 'standard input', continue_with };
}
