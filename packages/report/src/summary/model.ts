// The one summary of a run or a backlog, which every view renders. A run is a backlog of one task.
import type { BranchState, TaskCaution, TaskState } from '@cli-router/backlog/internal';
import type { FailureKind, QuotaUse, QuotaWindow, Usage } from '@cli-router/core/internal';
import type { Evidence, Hold } from '@cli-router/store/internal';
import type { Advice, Command, Step } from '@cli-router/workflow/internal';

/** What is read from the records. The rest of a report follows from it. */
export interface ReportFacts {
  readonly kind: 'backlog' | 'run';
  readonly id: string;
  /** A backlog's task file, or a run's workflow. */
  readonly name: string;
  readonly live: boolean;
  /** What confined its agents; null if nothing did. */
  readonly sandbox: string | null;
  readonly branch: string | null;
  /** What has become of the work on that branch; null with no branch, or if git cannot tell. */
  readonly branch_state: BranchState | null;
  /** The step that goes on with a run, or with a backlog's remaining tasks. */
  readonly next_step: Step | null;
  /** A backlog has no command check at all. */
  readonly is_unchecked: boolean;
  /** How many open tasks `--limit` kept from starting. */
  readonly left_by_limit: number;
  /** The repository has other backlogs, so a task's id may not be enough to name it. */
  readonly has_siblings: boolean;
  readonly is_budget_spent?: boolean | undefined;
  /** Why a backlog stopped before it had tried every task. */
  readonly stopped: string | null;
  /** The lines of output that show why. */
  readonly stop_cause: string | null;
  /** The arguments of `cli-router` that go on with it, if any do. */
  readonly continue_with: readonly string[] | null;
  /** A `--budget` that gives a backlog as much again as it had, such as `41` or `41/day`. */
  readonly next_budget?: string | undefined;
  /** A backlog's that were open at its last start or have been opened since; a run's until it is merged. */
  readonly pull_requests?: readonly ReportPullRequest[] | undefined;
  readonly started_at: string | null;
  /** The time of the report: the end of anything that still runs. */
  readonly generated_at: string;
  /** Without the time between a stop and the next start. */
  readonly duration_seconds: number | null;
  readonly usage: Usage;
  /** What the agents of a backlog's landed tasks have left for later ones. */
  readonly notes?: readonly { readonly task: string; readonly text: string }[] | undefined;
  readonly tasks: readonly ReportTask[];
}

export interface Report extends ReportFacts {
  /** Some attempts reported no cost, so more was spent than `usage` says. */
  readonly cost_is_floor: boolean;
  readonly counts: Readonly<Partial<Record<ReportState, number>>>;
  /** Most urgent first. */
  readonly needs: readonly Need[];
  readonly providers: readonly ProviderSummary[];
  /** Each time that a task moved to another provider, the earliest first. */
  readonly provider_changes: readonly ProviderChange[];
  /** What else can be done, the most useful first. */
  readonly next: readonly Advice[];
  /** The command of the first of those. */
  readonly next_command: Command | null;
}

export interface ReportPullRequest {
  readonly url: string;
  /** Its branch on the remote. */
  readonly branch: string;
  readonly tasks: readonly string[];
  /** Those of its tasks that have landed anew since it was pushed. */
  readonly reworked: readonly string[];
}

export type { BranchState };

/** Something that only the user can move on. */
export interface Need {
  readonly kind:
    | 'stopped'
    | 'held'
    | 'question'
    | 'approval'
    | 'failure'
    | 'interrupted'
    | 'no_change'
    | 'blocked'
    | 'caution';
  /** Several tasks may share one caution. None is named when the need is the backlog's own. */
  readonly task_ids: readonly string[];
  readonly message: string;
  readonly cause: string | null;
  readonly step: Step;
  /** Null if no command can take that step now. */
  readonly command: Command | null;
}

export interface ProviderChange {
  readonly time: string | null;
  readonly task_id: string;
  readonly stage_id: string;
  readonly from: string;
  readonly to: string;
  readonly reason: RouteReason;
}

export interface ProviderSummary {
  readonly provider: string;
  readonly attempts: number;
  readonly failures: Readonly<Partial<Record<FailureKind, number>>>;
  readonly working_seconds: number;
  readonly waiting_seconds: number;
  readonly usage: Usage;
  readonly cost_is_floor: boolean;
  /** For each account and window that its CLI told of. */
  readonly quota: readonly QuotaTaken[];
}

/** A window as the last attempt left it. */
export interface QuotaTaken extends QuotaWindow {
  readonly tool: string;
  /** The fraction that went while the attempts ran. Resets in between can take it past 1. */
  readonly taken: number;
}

export type ReportState =
  | TaskState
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
  /** It ended before the backlog's last start. */
  readonly is_earlier: boolean;
  /** The tasks that hold it up. */
  readonly blocked_by: readonly string[];
  readonly question: string | null;
  readonly error: string | null;
  /** Why it failed, in a sentence. */
  readonly failure: string | null;
  /** The few lines of a check's or an agent's output that show why it failed. */
  readonly cause: string | null;
  /** The file that those lines are from. */
  readonly cause_file: string | null;
  readonly cautions: readonly TaskCaution[];
  /** What the user has told it, with `answer` and then with `continue`. */
  readonly remarks: readonly string[];
  /** While it is reworked, or after that failed: its earlier version, which `accept` takes. */
  readonly earlier_commit: string | null;
  /** What its checks showed of its change. */
  readonly evidence: Evidence | null;
  /** Why it is held. */
  readonly holds: readonly Hold[];
  /** What its reviewer last said. */
  readonly review: string | null;
  /** What it was asked to do. Read only for the page. */
  readonly request?: string | undefined;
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
  readonly stage_id: string;
  /** `command`, `verdict` or another type of check. */
  readonly type: string;
  readonly description: string;
  readonly passed: boolean;
  readonly problem: string | null;
  /** It failed before any agent had worked. */
  readonly failed_before: boolean;
  /** The file that has its output. */
  readonly output: string | null;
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
  readonly quota?: { readonly account: string; readonly windows: readonly QuotaUse[] } | undefined;
  /** It was skipped because its provider had reached the reserve. */
  readonly at_reserve?: true | undefined;
  /** Read only for the page. */
  readonly answer?: string;
  /** What the check that rejected it printed of the failure. Read only for the page. */
  readonly cause?: string;
}

export type RouteReason =
  | { readonly kind: 'fallback'; readonly from: string; readonly failure_kind: FailureKind }
  | { readonly kind: 'escalation' }
  | { readonly kind: 'chosen'; readonly because: string };

/** A time in which a task could do nothing but wait for a provider. */
export interface ReportWait {
  readonly provider: string;
  readonly from: string;
  readonly until: string;
}
