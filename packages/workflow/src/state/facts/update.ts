import type { AttemptRecord, StageProgress } from '@cli-router/store';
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
  return { ...state, attempts: state.attempts.with(state.attempts.lastIndexOf(old), updated) };
}
