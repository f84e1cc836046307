// The shapes of run.yaml and metrics.jsonl. They are a contract: fields are added, never changed.
import type { FailureKind, RouteHints, SavedSettings, Usage } from '@cli-router/core/internal';
import type { AttemptRecord, SavedAttempt } from './attempt-record.js';
import type { CommandResult, Findings, RunOutcome, UserMessage } from './outcome.js';

export const FORMAT_VERSION = 1;

export type RunStatus = 'running' | 'succeeded' | 'failed' | 'interrupted' | 'paused';

/** A command that was read off a project's files. */
export interface ProjectCheck {
  readonly command: string;
  readonly kind: 'tests' | 'lint' | 'types';
  /** The file that implies it. */
  readonly source: string;
}

/** What the run was asked to do, so that `resume` can ask for the same. */
export interface RunRequest extends SavedSettings {
  /** As found when the run began, so that an agent's edit cannot take one away from a resume. */
  readonly project_checks?: readonly ProjectCheck[] | undefined;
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
  /** The stages that `stages` named although they were disabled. */
  readonly forced?: readonly string[] | undefined;
  readonly route: RouteHints;
  readonly edit_route?: (RouteHints & { readonly role?: string | undefined }) | undefined;
  readonly approve_all: boolean;
  /** The run works in a worktree that its caller owns, as a backlog's task does. */
  readonly in_worktree?: true | undefined;
  /** What confined its agents, if anything did. */
  readonly sandbox?: 'bubblewrap' | 'seatbelt' | undefined;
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
  /** The worktree's name in the run's `worktree_dir`, or in the run folder. */
  readonly dir: string;
  readonly base: string;
  /** The stage's work so far; absent while the folder itself is the only copy. */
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
  /** The run's snapshots are held under `refs/cli-router/held/<holder>/`. */
  readonly holder?: string | undefined;
  /** The folder that has its worktrees. */
  readonly worktree_dir?: string | undefined;
  /** The commit under the run's own, on its branch. */
  readonly branch_base?: string | undefined;
  /** What adds the user's untracked files to the branch's commit. Its worktree has them, and the branch does not. */
  readonly untracked?: { readonly from: string; readonly to: string } | undefined;
  /** A commit of `branch_base` with those files, so that no check takes them for the run's work. */
  readonly base_with_untracked?: string | undefined;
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

/** A manifest as any release saved it. Without `format_version`, it is the Python release's. */
export type SavedManifest = Partial<Omit<Manifest, 'stages' | 'format_version'>> & {
  readonly format_version?: number;
  readonly stages?: readonly SavedAttempt[];
};

export function timestamp(milliseconds: number = Date.now()): string {
  return new Date(milliseconds).toISOString().replace('Z', '+00:00');
}
