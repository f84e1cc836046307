// The shapes of run.yaml and metrics.jsonl. They are a contract: fields are added, never changed.
import type {
  Access,
  DroppedHint,
  FailureKind,
  RouteHints,
  RouteSource,
  Usage,
} from '@cli-router/core';
import type { SavedSettings } from '@cli-router/core/internal';
import type { CommandResult, Findings, RunOutcome, UserMessage } from './outcome.js';

export const FORMAT_VERSION = 1;

export type RunStatus = 'running' | 'succeeded' | 'failed' | 'interrupted' | 'paused';

/** File names inside the run folder. */
export interface Artifacts {
  readonly stdout?: string | undefined;
  readonly stderr?: string | undefined;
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
  /** What it has used in all, once the attempt has ended. */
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
  readonly dropped: readonly DroppedHint[];
  readonly started_at: string;
  /** It was sent only what was new, in the conversation of an earlier attempt. */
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
  /** What decided `failure_kind`: the name of a failure rule, `probe`, `remembered` or `router`. */
  readonly judged_by?: string | undefined;
  /** What came of asking the provider whether it works. */
  readonly probe?: { readonly answered: boolean; readonly error: string | null } | undefined;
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
  /** The protected files that it changed, and that were put back. */
  readonly put_back?: readonly string[] | undefined;
  /** What its answer asked the user. */
  readonly question?: string | undefined;
  /** Its changes were undone before the fallback. */
  readonly restored?: true | undefined;
  /** What the user chose for the files that changed although it was to read only. */
  readonly read_only_changes?: 'keep' | 'undo' | undefined;
  readonly race?: RacePlace | undefined;
}

/** What the run was asked to do, so that `resume` can ask for the same. */
export interface RunRequest extends SavedSettings {
  /** Where it started, relative to the run folder, so that a project can be moved. */
  readonly cwd: string;
  readonly config_discovered: boolean;
  /** The artifact that holds a prompt of which `user_prompt` is only the start. */
  readonly prompt_file?: string | undefined;
  readonly plan?: PlanRecord | undefined;
  /** The plan file before any stage moved it. */
  readonly plan_file: string;
  readonly stages?: readonly string[] | undefined;
  readonly stage_ids: readonly string[];
  /** Those of them that `stages` named although they were disabled. */
  readonly forced?: readonly string[] | undefined;
  readonly route: RouteHints;
  readonly edit_route?: (RouteHints & { readonly role?: string | undefined }) | undefined;
  readonly approve_all: boolean;
  /** It works in a worktree that its caller owns, as a backlog's task does. */
  readonly in_worktree?: true | undefined;
}

/** The finished run that another follows up on. */
export interface ParentRun {
  readonly run_id: string;
  readonly branch: string | null;
  readonly branch_base?: string | undefined;
  /** What it was asked, after what its own parents were. */
  readonly request: string;
  /** The end of the last answer of the stage at which the follow-up starts, and its attempt. */
  readonly answer: string;
  readonly attempt: AttemptRecord;
}

export interface PlanRecord {
  readonly path: string | null;
  /** The artifact that holds its text. */
  readonly copy: string;
  readonly steps: readonly { readonly id: string; readonly title: string }[];
}

/** A stage's worktree, by the git trees that can rebuild it. */
export interface WorktreeRecord {
  /** Its name in the run's `worktree_dir`, or in the run folder. */
  readonly dir: string;
  readonly base: string;
  /** Its work so far; absent while the folder itself is the only copy. */
  readonly tree?: string | undefined;
}

/** What `resume` needs beyond the attempts. Entries are listed by the stage's key. */
export interface Progress {
  readonly supervisor: string;
  readonly stages: readonly StageProgress[];
  /** The tree before the run, and when it last stopped. */
  readonly trees?: { readonly base: string; readonly last?: string | undefined } | undefined;
  readonly git?: GitRecord | undefined;
}

/** What a run has in git, and outside its folder. */
export interface GitRecord {
  /** Its snapshots are held under `refs/cli-router/held/<holder>/`. */
  readonly holder?: string | undefined;
  /** The folder that has its worktrees. */
  readonly worktree_dir?: string | undefined;
  /** The commit under the run's own, on its branch. */
  readonly branch_base?: string | undefined;
}

export interface StageProgress {
  readonly key: string;
  readonly round?: number | undefined;
  /** How many times this stage's checks have sent the run back. */
  readonly rejections?: number | undefined;
  /** The artifacts that hold the rejections which this round must answer. */
  readonly feedback?: readonly string[] | undefined;
  /** The stage whose `escalate` list sets this stage's route. */
  readonly escalated_by?: string | undefined;
  /** How many entries of this stage's `escalate` list were passed over as no change of route. */
  readonly skipped_escalations?: number | undefined;
  /** More rounds for its fix loop, given `after` so many rejections. */
  readonly granted?: { readonly after: number; readonly rounds: number } | undefined;
  /** The round with which it last began again. */
  readonly first_round?: number | undefined;
  /** What it has asked, while that is unanswered. */
  readonly question?: string | undefined;
  readonly messages?: readonly UserMessage[] | undefined;
  readonly approval?: 'awaited' | 'given' | undefined;
  /** The artifact that stands for its answer, since the user edited the plan. */
  readonly revised?: string | undefined;
  readonly worktree?: WorktreeRecord | undefined;
  /** While its race is open, how many attempts the run had made before it. */
  readonly race_from?: number | undefined;
}

/** The part of a manifest that a list of runs needs; it comes first in the file. */
export interface ManifestHead {
  readonly format_version: typeof FORMAT_VERSION;
  readonly status: RunStatus;
  /** `null` while it runs or waits for approval. Earlier releases saved none. */
  readonly outcome?: RunOutcome | null | undefined;
  readonly run_id: string;
  readonly command: 'run' | 'plan' | 'implement' | 'ask' | 'tools test';
  readonly workflow: string | null;
  readonly user_prompt: string;
  readonly plan_path: string;
  readonly exit_code: number | null;
  readonly failure_kind: FailureKind | null;
  readonly error: string | null;
  readonly started_at: string;
  readonly finished_at: string | null;
  readonly duration_seconds: number;
  readonly usage: Usage;
  readonly branch: string | null;
}

/** The run ended because none of a stage's providers could work, and it could not wait for one. */
export interface Unavailable {
  /** When one is next worth trying; `null` if only the user can help, as with a login. */
  readonly retry_at: string | null;
}

export interface Manifest extends ManifestHead, Findings {
  readonly parent_run_id?: string | undefined;
  readonly baseline?: readonly CommandResult[] | undefined;
  readonly unavailable?: Unavailable | undefined;
  readonly config: {
    readonly source: string;
    readonly checksum: string;
    readonly effective_checksum: string;
  };
  readonly warnings: readonly string[];
  /** The artifact that holds the run's whole change. */
  readonly diff: string | null;
  /** When its change was taken back out of the checkout. */
  readonly undone_at?: string | undefined;
  readonly request: RunRequest;
  readonly progress: Progress;
  readonly stages: readonly AttemptRecord[];
  /** These three are written by `tools test` alone. */
  readonly tool?: string;
  readonly prompt?: string;
  readonly result?: Readonly<Record<string, unknown>>;
}

/** An attempt as any release saved it: the Python release wrote only some of the fields. */
export type SavedAttempt = Pick<AttemptRecord, 'stage_id' | 'tool'> & Partial<AttemptRecord>;

/** A manifest as any release saved it. Without `format_version`, it is the Python release's. */
export type SavedManifest = Partial<Omit<Manifest, 'stages' | 'format_version'>> & {
  readonly format_version?: number;
  readonly stages?: readonly SavedAttempt[];
};

export function timestamp(milliseconds: number = Date.now()): string {
  return new Date(milliseconds).toISOString().replace('Z', '+00:00');
}
