import { oneLine } from '@cli-router/core/internal';
import { readSavedRun, type RunDetails } from '@cli-router/workflow/internal';
import type { ReportFacts } from '../model/report.js';
import type { ReportState, ReportTask } from '../model/task.js';
import { allowanceFor } from './allowance.js';
import { workOf } from './work.js';

const TITLE_LENGTH = 200;

export function runFacts(run: RunDetails, details: boolean): ReportFacts {
  const { id, branch, started_at, duration_seconds, usage } = run;
  const task: ReportTask = {
    id,
    title:
      oneLine(
        run.prompt
          .trimStart()
          .split(/\n\r?\n/, 1)
          .join(''),
        TITLE_LENGTH,
      ) || id,
    state: stateOf(run),
    outcome: run.outcome,
    run_id: id,
    commit: null,
    branch,
    blocked_by: [],
    question: run.question,
    error: run.error,
    cautions: run.cautions,
    ...workOf([run], {
      allowance: details ? allowanceFor(1) : undefined,
      leaveOut: run.plan_path === null ? [] : [run.plan_path],
    }),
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
    continue_with: resumeArguments(run),
    started_at,
    generated_at: new Date().toISOString(),
    duration_seconds,
    usage,
    tasks: [task],
  };
}

function resumeArguments({ id, dir }: RunDetails): string[] | null {
  const { request, command, next_step } = readSavedRun(dir) ?? {};
  // The Python release saved no request, and a task's run goes on only with its backlog.
  if (!request || request.in_worktree || command === 'ask' || command === 'tools test') return null;
  if (next_step === 'add_rounds') return ['resume', id, '--rounds', '2'];
  return next_step === 'raise_budget' ? ['resume', id, '--budget', 'USD'] : ['resume', id];
}

function stateOf({ status, outcome, undone_at }: RunDetails): ReportState {
  if (undone_at !== null) return 'undone';
  if (outcome === 'needs_answer' || outcome === 'no_change') return outcome;
  return status === 'paused' ? 'needs_approval' : status;
}
