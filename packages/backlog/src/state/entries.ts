// The values that facts carry. Paths are from the top of the repository, so that a project can be moved.
import type { BACKLOG_OPTIONS, RouteHints, ValuesOf } from '@cli-router/core/internal';
import type { Caution, Evidence, Hold } from '@cli-router/store/internal';
import type { ReadTasksOptions } from '../tasks/task.js';

export type TaskSource =
  | ({ readonly kind: 'file'; readonly path: string } & ReadTasksOptions)
  /** Given as text, as on stdin. */
  | ({ readonly kind: 'text' } & ReadTasksOptions)
  /** Added one by one while it runs. */
  | { readonly kind: 'feed' };

/** What one start of a backlog was told. The next start may say otherwise. */
export interface BacklogLimits {
  readonly jobs: number;
  readonly max_failures: number;
  readonly only?: readonly string[] | undefined;
  readonly limit?: number | undefined;
  readonly until?: string | undefined;
  readonly budget?: number | undefined;
  /** Without it, `budget` is a total. */
  readonly budget_per?: 'day' | undefined;
  readonly allow_red?: boolean | undefined;
  /** It starts only the tasks that the user has sent back. */
  readonly alone?: boolean | undefined;
}

/** The options that a restart keeps unless it sets them anew, by their names in the library. */
export interface KeptSettings extends Omit<
  ValuesOf<typeof BACKLOG_OPTIONS>,
  'limit' | 'until' | 'retry' | 'allowRed'
> {
  readonly route?: RouteHints | undefined;
}

export interface BaselineCheck {
  readonly command: string;
  readonly passed: boolean;
  /** It both failed and passed. */
  readonly flaky?: true | undefined;
  /** The file that has its output. */
  readonly output: string;
}

export interface TaskCaution {
  readonly code: string;
  readonly message: string;
}

/** Why a backlog is no longer running. */
export type StopReason =
  /** No task is left that could start. */
  | 'finished'
  | 'limit'
  | 'until'
  | 'budget'
  | 'failures'
  /** No provider can work, and it cannot wait. */
  | 'no_provider'
  /** The setup or a check failed before any task. */
  | 'baseline'
  /** It was asked to stop after its running tasks. */
  | 'requested'
  | 'interrupted'
  /** The machine failed it, as with a full disk. */
  | 'error';

/** How a task's turn ended. With `pending`, its run is ready to resume. */
export interface TaskEnding {
  readonly state: 'landed' | 'held' | 'failed' | 'no_change' | 'needs_answer' | 'pending';
  readonly outcome?: string | undefined;
  /** On the backlog's branch. A held task has one if later tasks build on its work. */
  readonly commit?: string | undefined;
  /** Holds the work of a task that did not land. */
  readonly branch?: string | undefined;
  /** The commit on which that work stands. */
  readonly base?: string | undefined;
  readonly question?: string | undefined;
  /** What the agent said, if it changed nothing. */
  readonly explanation?: string | undefined;
  readonly cautions?: readonly TaskCaution[] | undefined;
  readonly evidence?: Evidence | undefined;
  readonly holds?: readonly Hold[] | undefined;
  readonly error?: string | undefined;
  /** The file with the output of the check that failed. */
  readonly check_output?: string | undefined;
}

/** What a task's agent left for later tasks. It is text, and nothing vouches for it. */
export interface Handoff {
  readonly summary: string;
  readonly notes: readonly string[];
}

export interface SavedWork {
  /** The base itself, if nothing was changed. */
  readonly commit: string;
  /** Those that were changed. No commit of ours can hold that. */
  readonly submodules: readonly string[];
  /** Names what was left out of the commit, and the patch that has it. */
  readonly caution?: Caution | undefined;
}

/** A task's commit in a new history, and what was found of it there if it was verified again. */
export interface Placed extends Pick<TaskEnding, 'outcome' | 'evidence' | 'cautions'> {
  readonly commit: string;
}

/** A new history for the backlog's branch, which takes the old one's place whole or not at all. */
export interface Rewrite {
  readonly old_tip: string;
  readonly base: string;
  readonly tip: string;
  /** The tasks on it, in order. */
  readonly kept: readonly (Placed & { readonly task: string })[];
  /** The tasks that no longer fit, and are to be done again. */
  readonly taken_off: readonly { readonly task: string; readonly reason: string }[];
  /** The tasks whose change the new base has already. */
  readonly merged: readonly string[];
  /** The tasks whose files differ in a history that the user wrote, and that no check has seen. */
  readonly amended?: readonly string[] | undefined;
  /** The task that the user has dropped. */
  readonly dropped?: string | undefined;
}

/** A pull request as the last push left it. */
export interface PullRequestPush {
  readonly url: string;
  /** Its branch on the remote, and the commit that was pushed there. */
  readonly branch: string;
  readonly commit: string;
  /** The branch that it is to be merged into; `null` for the repository's default. */
  readonly base: string | null;
  /** The oldest first, each with a digest of its change that a replay keeps. */
  readonly changes: readonly { readonly task: string | null; readonly digest: string }[];
}

export interface PullRequestRecord extends PullRequestPush {
  /** As of the backlog's last start. */
  readonly state: 'open' | 'merged' | 'closed';
  readonly pushedAt: string;
  /** The keys of the comments and failures that have gone to its tasks. */
  readonly heard: readonly string[];
}
