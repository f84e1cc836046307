import type { EventBody, RunEvent } from './events.js';
import type { RunEntry } from './fold.js';
import { findAttempt, keyOf, usageOf, type RunState } from './run-state.js';

/** What a caller hears of an entry, if anything. `state` has the entry folded in. */
export function eventOf(entry: RunEntry, state: RunState, runDir: string): RunEvent | undefined {
  const body = bodyOf(entry, state, runDir);
  return body && { ...body, run_id: state.run_id, time: entry.time };
}

function bodyOf(entry: RunEntry, state: RunState, run_dir: string): EventBody | undefined {
  switch (entry.type) {
    case 'run_started':
    case 'run_resumed': {
      const { workflow } = state;
      const resumed = entry.type === 'run_resumed';
      return { event: 'workflow_started', workflow, run_dir, resumed, stages: entry.stages };
    }
    case 'attempt_started':
      return { event: 'stage_started', ...entry.start, key: keyOf(entry.start) };
    case 'attempt_failed':
    case 'verification_ended':
      // What a conversation holds is the router's own business.
      return {
        event: 'stage_finished',
        ...findAttempt(state, entry.id),
        key: keyOf(entry.id),
        conversation: undefined,
      };
    case 'check_finished': {
      const { stage_id, round } = entry.id;
      return { event: 'check_finished', key: keyOf(entry.id), stage_id, round, ...entry.check };
    }
    case 'fell_back': {
      const { key, stage_id, from, to, failure_kind, reason } = entry;
      return { event: 'fallback', key, stage_id, from, to, failure_kind, reason };
    }
    case 'wait_started': {
      const { key, stage_id, tool, until, reason } = entry;
      return { event: 'waiting', key, stage_id, tool, until, reason };
    }
    case 'git_slow':
      return { event: 'git_slow', command: entry.command };
    case 'run_stopped': {
      const { status, outcome, exit_code, failure_kind, error } = entry.ending;
      const totals = { duration_seconds: state.duration_seconds, usage: usageOf(state) };
      return {
        event: 'workflow_finished',
        status,
        outcome,
        exit_code,
        failure_kind,
        error,
        ...totals,
      };
    }
    default:
      return undefined;
  }
}
