// One attempt, as the journal and run.yaml hold it. A contract: fields are added, never changed.
import type {
  Access,
  DroppedHint,
  FailureKind,
  QuotaUse,
  RouteSource,
  Usage,
} from '@cli-router/core/internal';
import type { Evidence } from './evidence.js';

/** File names inside the run folder. */
export interface Artifacts {
  readonly stdout?: string | undefined;
  readonly stderr?: string | undefined;
  /** What a view shows in place of those, if the attempt failed and they hold a secret. */
  readonly redacted_stdout?: string | undefined;
  readonly redacted_stderr?: string | undefined;
  readonly extracted?: string | undefined;
  readonly probe_stdout?: string | undefined;
  readonly probe_stderr?: string | undefined;
  /** What this attempt changed, with `track_changes`; else the change of a stage in a worktree. */
  readonly diff?: string | undefined;
  /** The whole change of a stage in a worktree, when `diff` holds only this attempt's part. */
  readonly stage_diff?: string | undefined;
}

export interface CheckRecord {
  readonly type: string;
  readonly description: string;
  readonly passed: boolean;
  /** Why it failed. */
  readonly problem?: string | undefined;
  readonly duration_seconds: number;
  /** The name of the artifact that holds its output. */
  readonly output: string;
  /** If it failed in a clean worktree, the ignored files that the agent made, which it did not see. */
  readonly ignored_files?: readonly string[] | undefined;
}

export interface ChangeSummary {
  readonly files: readonly string[];
  readonly insertions: number;
  readonly deletions: number;
}

export interface Provenance {
  readonly primary_tool: string;
  readonly primary_failure_kind: FailureKind;
  readonly trigger_tool: string;
  readonly trigger_failure_kind: FailureKind;
  readonly fallback_tool: string;
  readonly fallback_reason: 'allowed_failure_kind';
  readonly fallback_attempt: number;
}

/** What it takes to tell whether a later attempt may continue this one's conversation. */
export interface ConversationRecord {
  /** A digest of the settings and variables that choose the account. */
  readonly account: string;
  readonly cwd: string;
  /** A digest of each part of the prompt that the conversation now holds. */
  readonly holds: readonly string[];
  /** The conversation that it continued, and what that had used before. */
  readonly continues?: { readonly id: string; readonly usage: Usage } | undefined;
  /** What it has used in all by the CLI's own count, once the attempt has ended. */
  readonly used?: Usage | undefined;
  /** The model produced something, which shows that the message reached it. */
  readonly reached?: true | undefined;
}

/** What is known of an attempt before it starts. */
export interface AttemptStart extends Partial<Provenance> {
  readonly stage_id: string;
  /** Tells apart the runs of a stage that was selected more than once. */
  readonly key?: string | undefined;
  /** For an entry or the judge of a race, the key of the stage. */
  readonly race_of?: string | undefined;
  readonly tool: string;
  readonly attempt: number;
  readonly round: number;
  readonly provider: string | null;
  readonly model: string | null;
  readonly effort: string | null;
  readonly access: Access;
  readonly source: RouteSource;
  /** Why an `auto` route went to this tool, unless that is only the first that is installed. */
  readonly chosen_because?: string | undefined;
  readonly dropped: readonly DroppedHint[];
  readonly started_at: string;
  /** The agent was sent only what was new, in the conversation of an earlier attempt. */
  readonly continued?: true | undefined;
  readonly conversation?: ConversationRecord | undefined;
}

/** `stopped`: it was ended before it had finished. */
export type RacePlace = 'won' | 'lost' | 'stopped';

export interface AttemptRecord extends AttemptStart {
  readonly command: readonly string[];
  readonly exit_code: number;
  readonly failure_kind: FailureKind | null;
  readonly error: string | null;
  readonly finished_at: string;
  readonly duration_seconds: number;
  readonly subprocess_seconds: number;
  readonly stdout_bytes: number;
  readonly stderr_bytes: number;
  readonly extracted_bytes: number;
  readonly usage: Usage;
  readonly session_id: string | null;
  readonly resets_at: string | null;
  readonly artifacts: Artifacts;
  /** What decided `failure_kind`: the name of a failure rule, `probe`, `remembered`, `reserve` or `router`. */
  readonly judged_by?: string | undefined;
  /** What came of asking the provider whether it works. */
  readonly probe?: { readonly answered: boolean; readonly error: string | null } | undefined;
  /** What its CLI said of the subscription, and a digest of what chooses that account. */
  readonly quota?: { readonly account: string; readonly windows: readonly QuotaUse[] } | undefined;
  /** What the sandbox kept from it, and which key allows that. */
  readonly sandbox_denial?: string | undefined;
  /** The subscription was spent, and the work was billed. */
  readonly paid_overage?: { readonly resets_at: string | null } | undefined;
  /** No process started, because the tool was remembered as limited, down or logged out. */
  readonly skipped?: true | undefined;
  /**
   * The agent answered, but the stage has not passed: its output file, checks or merge are to
   * come, or failed. `resume` repeats those before it pays for the agent again.
   */
  readonly unsettled?: true | undefined;
  /** The `output_file`, once it is written. */
  readonly output_file?: string | undefined;
  readonly checks?: readonly CheckRecord[] | undefined;
  readonly changes?: ChangeSummary | undefined;
  /** The git trees before and after it. */
  readonly trees?: { readonly from: string; readonly to: string } | undefined;
  /** The git tree as its checks, which all passed, left it. */
  readonly checked_tree?: string | undefined;
  readonly evidence?: Evidence | undefined;
  /** The protected files that it changed, and that were put back. */
  readonly put_back?: readonly string[] | undefined;
  /** What its answer asked the user. */
  readonly question?: string | undefined;
  /** The attempt's changes were undone before the fallback. */
  readonly restored?: true | undefined;
  /** What the user chose for the files that changed although it was to read only. */
  readonly read_only_changes?: 'keep' | 'undo' | undefined;
  readonly race?: RacePlace | undefined;
}

/** An attempt as any release saved it: the Python release wrote only some of the fields. */
export type SavedAttempt = Pick<AttemptRecord, 'stage_id' | 'tool'> & Partial<AttemptRecord>;
