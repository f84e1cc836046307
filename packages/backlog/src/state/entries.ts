// Paths in entries are relative to the top of the repository, so that a project can be moved.
import type { BACKLOG_OPTIONS, RouteHints, Usage, ValuesOf } from '@cli-router/core/internal';
import type { Dated } from '@cli-router/store/internal';
import type { ReadTasksOptions, Task, TaskHead } from '../tasks/task.js';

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
  readonly state: 'landed' | 'failed' | 'no_change' | 'needs_answer' | 'pending';
  readonly outcome?: string | undefined;
  /** On the backlog's branch. */
  readonly commit?: string | undefined;
  /** Holds the work of a task that did not land. */
  readonly branch?: string | undefined;
  readonly question?: string | undefined;
  readonly cautions?: readonly TaskCaution[] | undefined;
  readonly error?: string | undefined;
  /** The file with the output of the check that failed. */
  readonly check_output?: string | undefined;
}

export interface SavedWork {
  /** The base itself, if nothing was changed. */
  readonly commit: string;
  /** It lacks a change that the run's checks saw, such as one to the task file. */
  readonly isTrimmed: boolean;
  /** Those that were changed. No commit of ours can hold that. */
  readonly submodules: readonly string[];
}

/** What a person may ask of one task. */
export type TaskRequest =
  | { readonly type: 'task_answered'; readonly task: string; readonly text: string }
  | { readonly type: 'task_retried'; readonly task: string }
  | { readonly type: 'task_cancelled'; readonly task: string };

export type BacklogFact =
  | { readonly type: 'backlog_created'; readonly source: TaskSource; readonly cwd: string }
  | {
      readonly type: 'backlog_started';
      readonly pid: number;
      /** Marks the processes of this router. */
      readonly supervisor: string;
      readonly limits: BacklogLimits;
      readonly cwd?: string;
      readonly settings?: KeptSettings;
      /** The budget counts from here. */
      readonly afresh?: boolean;
    }
  /** The tasks that are new or differ, and every task's id if those have changed. */
  | {
      readonly type: 'tasks_read';
      /** The ids that now stand for other work than was done under them. */
      readonly replaced?: readonly string[] | undefined;
      readonly changed: readonly TaskHead[];
      readonly order?: readonly string[] | undefined;
    }
  | { readonly type: 'task_added'; readonly task: Task }
  /** The branch is put at `base`. */
  | {
      readonly type: 'branch_started';
      readonly branch: string;
      readonly base: string;
    }
  /** Somebody else has added commits to it. */
  | { readonly type: 'branch_moved'; readonly tip: string }
  /** Comes before it is made. Worktrees lie outside the project, so their paths are absolute. */
  | { readonly type: 'worktree_added'; readonly worktree: string }
  | { readonly type: 'worktree_removed'; readonly worktree: string }
  | { readonly type: 'baseline_started' }
  | {
      readonly type: 'baseline_checked';
      readonly checks: readonly BaselineCheck[];
      /** The files that the checks made, and that git does not ignore. */
      readonly made: readonly string[];
    }
  /** Its turn begins, in a worktree that is at `base` or holds its unfinished work. */
  | {
      readonly type: 'task_started';
      readonly task: string;
      readonly base: string;
      readonly worktree: string;
    }
  /** Comes before the run starts an agent. */
  | {
      readonly type: 'run_started';
      readonly task: string;
      readonly run_id: string;
      readonly run_dir: string;
      /** The worktree as it was handed over: its base, and whatever the setup changed. */
      readonly start: string;
    }
  /** `usage` is the whole run's, however often it was resumed. */
  | {
      readonly type: 'run_ended';
      readonly task: string;
      readonly run_id: string;
      readonly usage: Usage;
    }
  /** Its work is in a commit on its base, and it needs its worktree no longer. */
  | { readonly type: 'work_saved'; readonly task: string; readonly saved: SavedWork }
  /** Its change did not fit the new tip, so it starts again from there. */
  | {
      readonly type: 'task_redone';
      readonly task: string;
      readonly reason: string;
      readonly branch?: string | undefined;
    }
  /** Comes before the branch moves, so that after a kill the branch can be asked whether it did. */
  | { readonly type: 'task_landing'; readonly task: string; readonly ending: TaskEnding }
  | ({ readonly type: 'task_ended'; readonly task: string } & TaskEnding)
  | TaskRequest
  | { readonly type: 'stop_requested'; readonly after_task: boolean }
  /** A backlog that is fed stays up where another would end. A retry lets it go on. */
  | { readonly type: 'queue_paused'; readonly reason: StopReason }
  | { readonly type: 'warning'; readonly message: string }
  | {
      readonly type: 'backlog_ended';
      readonly reason: StopReason;
      readonly exit_code: number;
      readonly error?: string | undefined;
    }
  /** These tasks are in the user's branch `into`, which is now at `head`. */
  | {
      readonly type: 'tasks_merged';
      readonly tasks: readonly string[];
      readonly into: string;
      readonly head: string;
    }
  /** Its branches and worktrees are gone. Every task that was not merged is as if it never ran. */
  | { readonly type: 'backlog_discarded' };

/** One line of a backlog's journal. Secrets are redacted, but text may hold control characters. */
export type BacklogEntry = Dated<BacklogFact>;
