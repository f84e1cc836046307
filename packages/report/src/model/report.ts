import type { FailureKind, Usage } from '@cli-router/core/internal';
import type { ReportState, ReportTask } from './task.js';

/** What is read from the records. The rest of a report follows from it. */
export interface ReportFacts {
  readonly kind: 'backlog' | 'run';
  readonly id: string;
  /** A backlog's task file, or a run's workflow. */
  readonly name: string;
  readonly live: boolean;
  readonly branch: string | null;
  /** Why a backlog stopped before it had tried every task. */
  readonly stopped: string | null;
  /** The lines of output that show why. */
  readonly stop_cause: string | null;
  /** The arguments of `cli-router` that go on with it, if any do. */
  readonly continue_with: readonly string[] | null;
  readonly started_at: string | null;
  /** The time of the report: the end of anything that still runs. */
  readonly generated_at: string;
  /** Without the time between a stop and the next start. */
  readonly duration_seconds: number | null;
  readonly usage: Usage;
  readonly tasks: readonly ReportTask[];
}

export interface Report extends ReportFacts {
  /** Some attempts reported no cost, so more was spent than `usage` says. */
  readonly cost_is_floor: boolean;
  readonly counts: Readonly<Partial<Record<ReportState, number>>>;
  /** Most urgent first. */
  readonly needs: readonly Need[];
  readonly providers: readonly ProviderSummary[];
  /** What to type once the needs are seen to. */
  readonly next_command: Command | null;
}

/** A program and its arguments. */
export type Command = readonly string[];

export interface Need {
  readonly kind:
    'stopped' | 'question' | 'approval' | 'failure' | 'interrupted' | 'no_change' | 'caution';
  /** Several tasks may share one caution. None is named when the need is the backlog's own. */
  readonly task_ids: readonly string[];
  readonly message: string;
  readonly cause: string | null;
  readonly command: Command | null;
}

export interface ProviderSummary {
  readonly provider: string;
  readonly attempts: number;
  readonly failures: Readonly<Partial<Record<FailureKind, number>>>;
  readonly working_seconds: number;
  readonly waiting_seconds: number;
  readonly usage: Usage;
  readonly cost_is_floor: boolean;
}
