import type { NextStep, RunOutcome, RunStatus, SavedManifest } from '@cli-router/store/internal';
import type { RunState } from './run-state.js';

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

export function nextStepAfter(outcome: RunOutcome, { branch }: RunState): NextStep | undefined {
  if (outcome === 'answered') return undefined;
  if (outcome === 'no_change') return 'follow_up';
  if (outcome === 'unverified') return 'add_check';
  return branch === null ? 'read_diff' : 'merge';
}
