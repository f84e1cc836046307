// The facts about one task. A run by itself is reported as a backlog of one task.
import type { FailureKind, Usage } from '@cli-router/core/internal';

export type ReportState =
  | 'needs_answer'
  | 'held'
  | 'failed'
  | 'no_change'
  | 'blocked'
  | 'running'
  | 'pending'
  | 'landed'
  | 'merged'
  | 'done'
  | 'skipped'
  // Only a run by itself has these.
  | 'succeeded'
  | 'needs_approval'
  | 'interrupted'
  | 'undone'
  | 'unknown';

export interface ReportTask {
  readonly id: string;
  readonly title: string;
  readonly state: ReportState;
  /** As in the receipt; null while it runs, and in a run that is older than outcomes. */
  readonly outcome: string | null;
  readonly run_id: string | null;
  readonly commit: string | null;
  /** Where its work is, if that is not the backlog's branch. */
  readonly branch: string | null;
  /** The tasks that hold it up. */
  readonly blocked_by: readonly string[];
  readonly question: string | null;
  readonly error: string | null;
  /** The few lines of a check's or an agent's output that show why it failed. */
  readonly cause: string | null;
  readonly cautions: readonly ReportCaution[];
  /** What the agent that did the work said of it. */
  readonly summary: string | null;
  readonly files: readonly ChangedFile[];
  /** The latest result of each check. */
  readonly checks: readonly ReportCheck[];
  readonly rounds: number;
  readonly attempts: readonly ReportAttempt[];
  readonly waits: readonly ReportWait[];
  readonly duration_seconds: number | null;
  readonly usage: Usage;
  /** False if its run was pruned or cannot be read, so that most of the above is missing. */
  readonly has_records: boolean;
}

export interface ReportCaution {
  readonly code: string;
  readonly message: string;
}

export interface ChangedFile {
  readonly path: string;
  readonly change: 'added' | 'edited' | 'deleted' | 'renamed';
  readonly renamed_from: string | null;
  /** Null for a binary file, or one whose diff was not kept. */
  readonly insertions: number | null;
  readonly deletions: number | null;
  /** The first lines of its unified diff, from the first `@@`. Read only for the page. */
  readonly diff?: readonly string[] | undefined;
  /** How many lines of the diff follow those. */
  readonly diff_lines_cut?: number;
}

export interface ReportCheck {
  readonly description: string;
  readonly passed: boolean;
  readonly problem: string | null;
  /** The end of its output. Read only for the page. */
  readonly log?: string;
}

export interface ReportAttempt {
  readonly stage_id: string;
  readonly round: number;
  readonly tool: string;
  /** The built-in provider behind the tool, or else the tool's own name. */
  readonly provider: string;
  readonly model: string | null;
  readonly effort: string | null;
  /** Why the route is not the stage's first choice. */
  readonly reason: RouteReason | null;
  readonly started_at: string | null;
  readonly finished_at: string | null;
  readonly running: boolean;
  /** It never started, as its provider was known to be unavailable. */
  readonly skipped: boolean;
  readonly failure_kind: FailureKind | null;
  readonly error: string | null;
  readonly race: 'won' | 'lost' | 'stopped' | null;
  /** It ended with a question for the user. */
  readonly asked: boolean;
  /** The protected files that it changed, and that were put back. */
  readonly put_back: readonly string[];
  readonly usage: Usage;
  /** Read only for the page. */
  readonly answer?: string;
  /** What the check that rejected it printed of the failure. Read only for the page. */
  readonly cause?: string;
}

export type RouteReason =
  | { readonly kind: 'fallback'; readonly from: string; readonly failure_kind: FailureKind }
  | { readonly kind: 'escalation' };

/** A time in which a task could do nothing but wait for a provider. */
export interface ReportWait {
  readonly provider: string;
  readonly from: string;
  readonly until: string;
}
