import type { Manifest } from '@cli-router/store/internal';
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
