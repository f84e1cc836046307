import type { FailureKind, Usage } from '@cli-router/core/internal';
import type {
  AttemptRecord,
  AttemptStart,
  CheckRecord,
  RunOutcome,
  RunStatus,
} from '@cli-router/store/internal';
import type { PlannedStage } from './facts/run.js';
import type { RunEntry } from './fold.js';
import { findAttempt, keyOf, usageOf, type RunState, type Wait } from './run-state.js';

interface StageEvent {
  readonly key: string;
  readonly stage_id: string;
}

type EventBody =
  | {
      readonly event: 'workflow_started';
      readonly workflow: string | null;
      readonly run_dir: string;
      readonly resumed: boolean;
      readonly stages: readonly PlannedStage[];
    }
  /** One for each attempt, as is `stage_finished`, which comes after the attempt's checks. */
  | ({ readonly event: 'stage_started' } & StageEvent & AttemptStart)
  | ({ readonly event: 'stage_finished' } & StageEvent & AttemptRecord)
  | ({
      readonly event: 'fallback';
      readonly from: string;
      readonly to: string;
      readonly failure_kind: FailureKind;
      readonly reason: string;
    } & StageEvent)
  | ({ readonly event: 'check_finished'; readonly round: number } & StageEvent & CheckRecord)
  | ({ readonly event: 'waiting' } & StageEvent & Wait)
  /** A git command, such as `add`, has taken five seconds and is still running. */
  | { readonly event: 'git_slow'; readonly command: string }
  | {
      readonly event: 'workflow_finished';
      readonly status: RunStatus;
      readonly outcome?: RunOutcome | null | undefined;
      readonly exit_code: number;
      readonly failure_kind: FailureKind | null;
      readonly error: string | null;
      readonly duration_seconds: number;
      readonly usage: Usage;
    };

/** Secrets are redacted from events, but text in them may hold control characters. */
export type RunEvent = EventBody & { readonly run_id: string; readonly time: string };

/** What a stage is doing now. These come often, and are not recorded. */
export interface Activity {
  readonly key: string;
  readonly kind: 'text' | 'thinking' | 'tool' | 'diff' | 'retry' | 'check';
  /** Redacted, but possibly long, of many lines, and with control characters. */
  readonly text: string;
}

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
      const { duration_seconds } = state;
      const ending = { status, outcome, exit_code, failure_kind, error, duration_seconds };
      return { event: 'workflow_finished', ...ending, usage: usageOf(state) };
    }
    default:
      return undefined;
  }
}
