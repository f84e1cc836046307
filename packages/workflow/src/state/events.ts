import type { FailureKind, Usage } from '@cli-router/core/internal';
import type {
  AttemptRecord,
  AttemptStart,
  CheckRecord,
  RunOutcome,
  RunStatus,
} from '@cli-router/store/internal';
import type { Wait } from './run-state.js';

export interface PlannedStage {
  /** The stage's id, or `id#2` when it was selected again. Events and activity name it by this. */
  readonly key: string;
  readonly tool: string;
  readonly model: string | null;
  readonly effort: string | null;
  readonly source: string;
  readonly depends_on: readonly string[];
  /** It passed before this run was resumed. */
  readonly finished: boolean;
}

interface StageEvent {
  readonly key: string;
  readonly stage_id: string;
}

export type EventBody =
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
