// What a run came to, as `run.yaml` and the receipt say it.
import type { ChangeSummary } from './attempt-record.js';
import type { Evidence, Hold, TestCounts } from './evidence.js';

export type RunOutcome =
  /** Files changed, and the run's command checks passed on the tree as it finally stands. */
  | 'verified'
  | 'unverified'
  | 'no_change'
  /** Every stage was read-only. */
  | 'answered'
  | 'needs_answer'
  /** The checks pass, and a person must say whether the way in which they do is wanted. */
  | 'held'
  | 'failed';

/** What a person should look at before they trust the work. */
export interface Caution {
  readonly code:
    | 'tests_changed'
    | 'checks_changed'
    | 'check_broken'
    | 'unread_files'
    | 'no_tests'
    | 'flaky_check'
    | 'evidence_missing'
    | 'left_out'
    | 'settings_moved'
    | 'checkout_changed'
    | 'self_review'
    | 'cost_unknown';
  readonly message: string;
  /** With `check_broken` and `flaky_check`, the check. */
  readonly command?: string | undefined;
}

/** A command check that ran with no agent's work to judge. */
export interface CommandResult {
  readonly command: string;
  readonly passed: boolean;
  /** The name of the artifact that holds its output. */
  readonly output: string;
  readonly tests?: TestCounts | undefined;
}

/** What a run that has stopped needs from its user. */
export type NextStep =
  | 'answer'
  | 'approve'
  /** A backlog's held task. */
  | 'accept'
  | 'resume'
  | 'add_rounds'
  | 'raise_budget'
  /** These two settle what a read-only stage changed. */
  | 'undo_changes'
  | 'keep_changes'
  | 'add_check'
  | 'read_diff'
  | 'merge'
  | 'follow_up';

/** Runs that earlier releases saved have none of these, nor has one that is running. */
export interface Findings {
  readonly cautions?: readonly Caution[] | undefined;
  /** What the agents changed in all, without the plan file. Absent where that is not tracked. */
  readonly changes?: ChangeSummary | undefined;
  readonly evidence?: Evidence | undefined;
  /** The holds that the user has not accepted. */
  readonly holds?: readonly Hold[] | undefined;
  /** What an agent asked, while that is unanswered. */
  readonly question?: string | undefined;
  readonly next_step?: NextStep | undefined;
}

/** Something that the user told a stage while the run was stopped. */
export interface UserMessage {
  readonly text: string;
  /** What it answers. A note answers nothing. */
  readonly question?: string | undefined;
}
