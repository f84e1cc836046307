import { pullRequestOfRun, type Scope } from '@cli-router/backlog/internal';
import { oneLine, RouterError } from '@cli-router/core/internal';
import type { Receipt, Step } from '@cli-router/workflow/internal';
import type { BranchState, Report, ReportState, ReportTask } from '../summary/model.js';
import { summarise } from '../summary/summarise.js';
import type { RunRecord } from './attempts.js';
import { withCause } from './cause.js';
import { allowanceFor, factsOfRuns, type ReadOptions } from './work.js';

const TITLE_LENGTH = 200;

/** By the id of the run. */
export type BranchStates = Map<string, BranchState>;

/** The summary of a run that may have been merged or discarded since it ended. */
export async function reportOnRun(
  scope: Scope,
  run: RunRecord,
  options: ReadOptions = {},
): Promise<Report> {
  const known: BranchStates = new Map();
  await branchStates(scope, [run], known).catch((error: unknown) => {
    if (!(error instanceof RouterError)) throw error;
  });
  return summariseRun(run, options, known.get(run.id) ?? null);
}

/** A receipt is truer than the records of a run that could not save its end. */
export function recordOf(receipt: Receipt): RunRecord {
  return {
    ...receipt,
    id: receipt.run_id ?? '',
    dir: receipt.run_dir ?? '',
    status: receipt.status ?? 'unknown',
    prompt: '',
    started_at: null,
    finished_at: receipt.status === 'running' ? null : new Date().toISOString(),
    undone_at: null,
    attempts: receipt.stages.map((attempt) => ({ ...attempt, fallback_reason: undefined })),
    diff: receipt.artifacts.diff ?? null,
  };
}

/** Without `branchState`, the summary of a run that has only just ended. */
export function summariseRun(
  run: RunRecord,
  { details, brief }: ReadOptions = {},
  branchState: BranchState | null = run.branch && run.outcome !== 'no_change' ? 'unmerged' : null,
): Report {
  const { id, branch, started_at, duration_seconds, usage } = run;
  const [opening = ''] = run.prompt.trimStart().split(/\n\r?\n/, 1);
  const task: ReportTask = {
    id,
    title: oneLine(opening, TITLE_LENGTH) || id,
    state: stateOf(run),
    outcome: run.outcome,
    run_id: id,
    commit: null,
    branch,
    is_earlier: false,
    remarks: [],
    earlier_commit: null,
    blocked_by: [],
    question: run.question,
    error: run.error,
    cautions: run.cautions,
    evidence: run.evidence,
    holds: run.holds.map(withCause),
    ...factsOfRuns([run], {
      last: run,
      brief,
      allowance: details ? allowanceFor(1) : undefined,
      leaveOut: run.plan_path === null ? [] : [run.plan_path],
    }),
    duration_seconds,
    usage,
    has_records: run.status !== 'unknown',
  };
  const next_step = stepOf(run);
  const url = branchState === 'unmerged' ? pullRequestOfRun(run.dir) : undefined;
  return summarise({
    kind: 'run',
    id,
    name: run.workflow ?? id,
    live: run.status === 'running',
    sandbox: run.sandbox,
    branch,
    branch_state: branchState,
    pull_requests: url && branch ? [{ url, branch, tasks: [id], reworked: [] }] : undefined,
    next_step,
    is_unchecked: false,
    left_by_limit: 0,
    has_siblings: false,
    stopped: null,
    stop_cause: null,
    continue_with: next_step && run.status !== 'succeeded' ? ['resume', id] : null,
    started_at,
    generated_at: new Date().toISOString(),
    duration_seconds,
    usage,
    tasks: [task],
  });
}

/**
 * Adds to `known` what has become of these runs' branches, which only git can say.
 * @throws {RouterError} outside a repository.
 */
export async function branchStates(
  scope: Scope,
  runs: readonly RunRecord[],
  known: BranchStates,
): Promise<void> {
  // A run that stopped before its first attempt can still make its branch.
  const asked = runs.flatMap(({ id, branch, status, attempts }) =>
    branch === null || status === 'running' || attempts.length === 0 || known.has(id) ? [] : id,
  );
  if (asked.length === 0) return;
  const { runBranchStates } = await import('./branches.js');
  for (const [id, state] of await runBranchStates(scope, asked)) known.set(id, state);
}

function stepOf({ next_step, unavailable, undone_at }: RunRecord): Step | null {
  if (undone_at !== null) return null;
  return next_step === 'resume' && unavailable?.retry_at ? 'wait' : next_step;
}

function stateOf({ status, outcome, undone_at }: RunRecord): ReportState {
  if (undone_at !== null) return 'undone';
  if (outcome === 'needs_answer' || outcome === 'held' || outcome === 'no_change') return outcome;
  return status === 'paused' ? 'needs_approval' : status;
}
