import type { AttemptRecord, StageProgress } from '@cli-router/store/internal';
import { findAttempt, progressOf, type AttemptId, type RunState } from '../run-state.js';

/** For a fact that is recorded for its readers, and changes no state. */
export function unchanged(state: RunState): RunState {
  return state;
}

export function updateStage(
  state: RunState,
  key: string,
  changes: Partial<StageProgress>,
): RunState {
  const stage = { ...progressOf(state, { key }), ...changes };
  return { ...state, progress: new Map(state.progress).set(key, stage) };
}

export function updateAttempt(
  state: RunState,
  id: AttemptId,
  change: (attempt: AttemptRecord) => Partial<AttemptRecord>,
): RunState {
  const old = findAttempt(state, id);
  const changes = change(old);
  const updated = { ...old, ...changes, artifacts: { ...old.artifacts, ...changes.artifacts } };
  return {
    ...state,
    attempts: state.attempts.with(state.attempts.lastIndexOf(old), judged(updated)),
  };
}

/** A failure that no rule judged is one that the router found for itself, such as a failed check. */
export function judged(attempt: AttemptRecord): AttemptRecord {
  const { failure_kind, judged_by = 'router' } = attempt;
  return { ...attempt, judged_by: failure_kind === null ? undefined : judged_by };
}
