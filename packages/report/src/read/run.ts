import { oneLine } from '@cli-router/core';
import type { RunDetails } from '@cli-router/workflow';
import { readSavedRun } from '@cli-router/workflow/internal';
import type { ReportFacts } from '../model/report.js';
import type { ReportState, ReportTask } from '../model/task.js';
import { allowanceFor } from './allowance.js';
import { workOf } from './work.js';

const TITLE_LENGTH = 200;

export function runFacts(run: RunDetails, details: boolean): ReportFacts {
  const { id, branch, started_at, duration_seconds, usage } = run;
  const task: ReportTask = {
    id,
    title: oneLine(run.prompt, TITLE_LENGTH) || id,
    state: stateOf(run),
    outcome: null,
    run_id: id,
    commit: null,
    branch,
    blocked_by: [],
    question: null,
    error: run.error,
    cautions: [],
    ...workOf([run], { allowance: details ? allowanceFor(1) : undefined, leaveOut: [] }),
    duration_seconds,
    usage,
    has_records: run.status !== 'unknown',
  };
  return {
    kind: 'run',
    id,
    name: run.workflow ?? id,
    live: run.status === 'running',
    branch,
    stopped: null,
    stop_cause: null,
    continue_with: canResume(run) ? ['resume', id] : null,
    started_at,
    generated_at: new Date().toISOString(),
    duration_seconds,
    usage,
    tasks: [task],
  };
}

/** The Python release saved no request, and a tool test has no workflow. */
function canResume({ dir }: RunDetails): boolean {
  const saved = readSavedRun(dir);
  return saved?.request !== undefined && saved.workflow !== null;
}

function stateOf({ status }: RunDetails): ReportState {
  return status === 'paused' ? 'needs_approval' : status;
}
