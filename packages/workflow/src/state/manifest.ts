import type {
  Evidence,
  Manifest,
  NextStep,
  RunOutcome,
  RunStatus,
  SavedManifest,
} from '@cli-router/store/internal';
import { secondsOf, usageOf, type RunState } from './run-state.js';

/** What `run.yaml` holds, in its order. */
export function manifestOf(state: RunState): Manifest {
  const { supervisor, trees, tool, prompt, result } = state;
  return {
    format_version: state.format_version,
    status: state.status,
    outcome: state.outcome,
    run_id: state.run_id,
    parent_run_id: state.parent?.run_id,
    command: state.command,
    workflow: state.workflow,
    user_prompt: state.user_prompt,
    plan_path: state.plan_path,
    exit_code: state.exit_code,
    failure_kind: state.failure_kind,
    error: state.error,
    started_at: state.started_at,
    finished_at: state.finished_at,
    duration_seconds: secondsOf(state),
    usage: usageOf(state),
    branch: state.branch,
    question: state.question,
    next_step: state.next_step,
    ...(result && { tool, prompt, result }),
    unavailable: state.unavailable,
    config: state.config,
    warnings: state.warnings,
    cautions: state.cautions,
    changes: state.changes,
    evidence: state.evidence,
    holds: state.holds,
    baseline: state.baseline,
    diff: state.diff,
    undone_at: state.undone_at,
    request: state.request,
    progress: { stages: [...state.progress.values()], supervisor, trees, git: state.git },
    stages: state.attempts,
  };
}

/** The first question that awaits an answer. */
export function questionOf({ progress }: RunState): string | undefined {
  return [...progress.values()].find(({ question }) => question !== undefined)?.question;
}

/** `status` is the run's real one, which for a killed run is not the one that it saved. */
export function outcomeOf(saved: SavedManifest, status: RunStatus): RunOutcome | null {
  return status === 'failed' || status === 'interrupted' ? 'failed' : (saved.outcome ?? null);
}

/** What a run needs now. `status` is its real one, as for `outcomeOf`. */
export function nextStepOf(saved: SavedManifest, status: RunStatus): NextStep | null {
  const { request, workflow, next_step = null } = saved;
  // A Python run, a question and a tool test cannot go on, and a task's run does only with its backlog.
  if (!request || workflow === null || request.in_worktree || status === 'running') return null;
  if (status === 'succeeded') return next_step;
  if (saved.status === 'running') return 'resume';
  return next_step ?? (status === 'paused' ? 'approve' : 'resume');
}

export function nextStepAfter(
  outcome: RunOutcome,
  { branch, trees }: RunState,
  evidence: Evidence | undefined,
): NextStep | undefined {
  if (outcome === 'answered') return undefined;
  if (outcome === 'no_change') return 'follow_up';
  // Where changes are not tracked there is no diff, and no check could verify them.
  if (!trees && branch === null) return undefined;
  if (outcome === 'unverified' && evidence?.gap === undefined) return 'add_check';
  return branch === null ? 'read_diff' : 'merge';
}
