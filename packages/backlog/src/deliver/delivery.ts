// What a run or a backlog hands over. Merging, pull requests and discarding know no more of either.
import type { Config, Place } from '@cli-router/core/internal';
import type { Git, ListedWorktree } from '@cli-router/git/internal';

export interface WorkCommit {
  readonly commit: string;
  readonly title: string;
  /** `null` for a run's commit, and for one that a person added to the branch. */
  readonly task: string | null;
}

export interface Delivery {
  readonly branch: string;
  /** The commit under the job's own. */
  readonly base: string;
  /** The oldest first. They are read from the branch, so what the user mended there counts. */
  readonly commits: readonly WorkCommit[];
}

/** The commits that a merge or a pull request is to bring. */
export interface Choice {
  readonly commits: readonly WorkCommit[];
  readonly warnings: readonly string[];
}

/** These tasks are in the user's branch `into`, which is now at `head`. */
export interface MergedTasks {
  readonly tasks: readonly string[];
  readonly into: string;
  readonly head: string;
}

export interface Closed {
  readonly task_file: string | null;
  /** The tasks that were marked done in it. That edit is not committed. */
  readonly marked: readonly string[];
  readonly warnings: readonly string[];
}

export interface OwnBranch {
  readonly name: string;
  /** `git branch NAME TIP` has it back, until git collects its garbage. */
  readonly tip: string;
  /** The work on it that the current branch lacks. */
  readonly unmerged: readonly WorkCommit[];
}

export interface OwnWorktree {
  readonly dir: string;
  /** Names the work that was cut off in it, which no branch holds. */
  readonly unfinished: Pick<WorkCommit, 'task' | 'title'> | null;
}

/** How a job's work was checked. */
export interface Checking extends Place {
  readonly config: Config;
  readonly noSandbox?: boolean | undefined;
  /** Redacted, as is each check. */
  readonly setup: string | undefined;
  readonly checks: readonly string[];
}

/** A run or a backlog whose work is on a branch of its own. */
export interface Deliverer {
  readonly kind: 'run' | 'backlog';
  readonly id: string;
  /** The folder with its records. */
  readonly dir: string;
  readonly isLive: boolean;
  /** The user's branch onto which its next start replays its work, if it does that. */
  readonly follows: string | undefined;
  /** For a run: it ended well, so whatever would hold its change has been accepted. */
  readonly hasSucceeded?: boolean;
  /** `undefined` if the branch is gone, or was never made. */
  delivery(git: Git): Promise<Delivery | undefined>;
  /**
   * @param only The ids of the tasks to bring; by default, all that are ready.
   * @throws {RouterError} if that choice cannot be met.
   */
  choose(delivery: Delivery, only: readonly string[] | undefined): Choice | Promise<Choice>;
  /** Whether the job's checks have seen this commit of its branch. */
  hasChecked(commit: WorkCommit): boolean;
  checking(project: Place & { readonly config: Config }): Promise<Checking>;
  /** One line for a pull request of these commits. */
  title(commits: readonly WorkCommit[]): string;
  close(merged: MergedTasks): Promise<Closed>;
  /** Its branches beside the delivery's, each with the work that it is for. */
  sideBranches(): readonly (Omit<WorkCommit, 'commit'> & { readonly name: string })[];
  worktrees(listed: readonly ListedWorktree[]): readonly OwnWorktree[];
  /**
   * Calls `remove` under the job's lock, with the job as it then stands, and records that it is gone.
   * @throws {RouterError} `busy`, if it is running.
   */
  discard<Result>(git: Git, remove: (job: Deliverer) => Promise<Result>): Promise<Result>;
}

/** The commits from `base` to `tip`, the oldest first. */
export async function commitsBetween(git: Git, base: string, tip: string): Promise<WorkCommit[]> {
  const format = ['--no-commit-header', '--format=%H %s', '--encoding=UTF-8'];
  const range = ['--first-parent', '--reverse', tip, `^${base}`, '--'];
  const lines = (await git.run(['rev-list', ...format, ...range])).split('\n').filter(Boolean);
  return lines.map((line) => {
    const end = line.indexOf(' ');
    return { commit: line.slice(0, end), title: line.slice(end + 1), task: null };
  });
}

export function idsOf(commits: readonly WorkCommit[]): string[] {
  return commits.map(({ commit }) => commit);
}

export function tasksOf(commits: readonly Pick<WorkCommit, 'task'>[]): string[] {
  return commits.flatMap(({ task }) => task ?? []);
}
