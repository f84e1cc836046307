import type { Usage } from '@cli-router/core/internal';
import type { CheckRun, RunCommands } from '@cli-router/workflow/internal';
import type { SeenTask } from '../tasks/identity.js';
import type { Task, TaskHead } from '../tasks/task.js';
import type {
  BacklogLimits,
  BaselineCheck,
  Handoff,
  KeptSettings,
  PullRequestRecord,
  Rewrite,
  SavedWork,
  StopReason,
  TaskEnding,
  TaskSource,
} from './entries.js';

export interface TaskRun {
  readonly id: string;
  readonly dir: string;
  /** As of its last stop. */
  readonly usage: Usage | undefined;
  /** The dollars that it was last seen to have cost, while it runs or if it was killed. */
  readonly spent?: number | undefined;
  readonly handoff?: Handoff | undefined;
  /** How often the budget had begun anew when it ran. */
  readonly period: number;
  /** How many of the task's remarks it has been given. */
  readonly heard: number;
  /** It was a rework, and the user took the earlier version instead. */
  readonly isWithdrawn?: boolean | undefined;
}

/** Work that a new run of the task goes on from. */
export interface EarlierWork {
  /** It has the earlier change. Once that is merged, it is the new run's base. */
  readonly commit: string;
  /** The run that made it, whose conversation goes on. */
  readonly run?: string | undefined;
  /** What that run came to, if it has only just ended. */
  readonly ending?: TaskEnding | undefined;
}

/** A version of a task that landed. */
export interface LandedVersion {
  readonly ending: TaskEnding;
  readonly run: string | undefined;
}

/** Work that has begun, and is not thrown away when it is interrupted or waits for an answer. */
export interface TaskWork {
  readonly base: string;
  readonly worktree: string;
  /** `undefined` until its run has a folder. */
  readonly run?: string | undefined;
  readonly from?: EarlierWork | undefined;
  /** The worktree as its run found it. */
  readonly start?: string | undefined;
  /** `undefined` while the worktree alone has the work. */
  readonly saved?: SavedWork | undefined;
  /** The last of the task's answers is yet to be given to this run. */
  readonly isAnswered?: boolean | undefined;
}

/** All that is known of one task. */
export interface TaskRecord {
  readonly head: TaskHead;
  /** What its source said when its last run began. */
  readonly begunAs?: SeenTask | undefined;
  /** The whole task, if the journal is its only source. */
  readonly added?: Task | undefined;
  readonly progress: TaskEnding['state'] | 'running' | 'merged' | 'cancelled';
  readonly ending?: TaskEnding | undefined;
  readonly work?: TaskWork | undefined;
  /** The result to record once the branch has moved. */
  readonly landing?: TaskEnding | undefined;
  /** Why it is being done a second time. */
  readonly redone?: string | undefined;
  readonly answers?: readonly { readonly question: string; readonly answer: string }[] | undefined;
  /** What the user has told it with `continue`, the oldest first. */
  readonly remarks?: readonly string[] | undefined;
  /** The user has sent it back, and it has not ended since. */
  readonly isSentBack?: boolean | undefined;
  /** The user has sent it back although its source does not have it open. */
  readonly isReopened?: boolean | undefined;
  /** It is cancelled until the user sends it back or changes it. */
  readonly isDropped?: boolean | undefined;
  /** What it has on the branch from the user's remark until its rework lands. */
  readonly reworks?: LandedVersion | undefined;
  /** The user has changed its commit on the branch since the checks saw it. */
  readonly isAmended?: boolean | undefined;
  /** What it had merged before the user's remark. */
  readonly followsUp?: LandedVersion | undefined;
  /** Where the user's branch was once it had the task. */
  readonly mergedIn?: string | undefined;
  /** It was found to be merged, and is yet to be marked done in its file. */
  readonly isUnmarked?: boolean | undefined;
  /** The commit in which the remote has merged it, for as long as the user's branch lacks that. */
  readonly awaitsPull?: string | undefined;
  /** How its last try ended, if it is tried again because that did not land. */
  readonly lastTry?: TaskEnding | undefined;
  /** The oldest first. */
  readonly runs: readonly TaskRun[];
  /** Every commit that has held its work, the oldest first. */
  readonly commits?: readonly string[] | undefined;
  /** Its own branch, which a retry uses again. */
  readonly branch?: string | undefined;
  readonly startedAt?: string | undefined;
  readonly endedAt?: string | undefined;
}

/** The last start of a backlog. */
export interface BacklogSession {
  readonly pid: number;
  readonly supervisor: string;
  readonly limits: BacklogLimits;
  readonly cwd: string | undefined;
  /** The config's file, if that was named. */
  readonly config: string | undefined;
  readonly settings: KeptSettings | undefined;
  readonly startedAt: string;
  /** The tasks that it has started. */
  readonly started: Set<string>;
  /** The tasks that the user has stopped, and that it must not take up again. */
  readonly stopped: Set<string>;
  /** The tasks that the user has asked for one by one, which no `only` or `limit` leaves out. */
  readonly wanted: Set<string>;
  failuresInARow: number;
  isPreparing: boolean;
  /** The setup and the baseline have passed. */
  isOpen?: boolean;
  stop: 'now' | 'after_task' | undefined;
  paused: StopReason | undefined;
  /** When the limit that paused it resets. */
  pausedUntil?: string | undefined;
  readonly warnings: string[];
  /** `undefined` while it runs, and after a kill. */
  end?: {
    readonly time: string;
    readonly reason: StopReason;
    readonly exitCode: number;
    readonly error: string | undefined;
  };
}

export interface BacklogBranch {
  readonly name: string;
  readonly base: string;
  readonly tip: string;
  /** The user's branch that it is built on: `null` for a detached HEAD, and unknown to older releases. */
  readonly onto?: string | null | undefined;
}

/** A backlog, as its journal tells it. Only `applyEntry` changes it. */
export interface BacklogState {
  source: TaskSource;
  /** The tasks as they were last given, if that was as text. */
  text?: string;
  /** Where it was started, from the top of the repository. */
  cwd: string;
  /** What has confined its tasks; `undefined` if some ran unconfined. */
  sandbox?: 'bubblewrap' | 'seatbelt' | undefined;
  createdAt: string;
  /** Its last start that was for more than the tasks which had been sent back. */
  nightStartedAt?: string;
  /** The time of its last entry. */
  updatedAt: string;
  /** `undefined` before it has one, and once it is discarded. */
  branch: BacklogBranch | undefined;
  /** Where the branch was before each time that it was rewritten or began anew. Refs hold these. */
  oldTips: string[];
  /** Set for as long as it is not known whether the branch has moved. */
  rewriting?: Rewrite | undefined;
  /** The ids of the tasks that its source has now, in order. */
  order: string[];
  /** Those too that have left the source. */
  readonly tasks: Map<string, TaskRecord>;
  /** The ids of the tasks that are on the branch, merged or not, in the order of their commits. */
  landed: string[];
  /** As of the last start that had a task to do. */
  commands?: RunCommands;
  baseline: readonly BaselineCheck[] | undefined;
  /** The files that its checks make, which are no task's work. */
  madeByChecks: readonly string[];
  /** The tracked files that its checks change, each with the blob that they leave. */
  rewrittenByChecks: Readonly<Record<string, string>>;
  /** The verdicts since the last baseline, by tree. */
  readonly checkRuns: Map<string, readonly CheckRun[]>;
  /** The absolute paths of its worktrees. */
  readonly worktrees: Set<string>;
  /** By their branches on the remote. */
  readonly pullRequests: Map<string, PullRequestRecord>;
  /** Every commit that has been pushed for one. Any other on such a branch is somebody else's. */
  readonly pushed: Set<string>;
  session: BacklogSession | undefined;
  /** How often the budget has begun anew. */
  period: number;
  /** The dollars that were spent before it last did. */
  spentBefore: number;
  /** When a budget for each day was last new, and the dollars that were spent before that. */
  day: { readonly began: string; readonly spentBefore: number } | undefined;
  /** The seconds of the sessions before the last. */
  earlierSeconds: number;
}

export function emptyState(): BacklogState {
  return {
    source: { kind: 'feed' },
    cwd: '.',
    createdAt: '',
    updatedAt: '',
    branch: undefined,
    oldTips: [],
    order: [],
    tasks: new Map(),
    landed: [],
    baseline: undefined,
    madeByChecks: [],
    rewrittenByChecks: {},
    checkRuns: new Map(),
    worktrees: new Set(),
    pullRequests: new Map(),
    pushed: new Set(),
    session: undefined,
    period: 0,
    spentBefore: 0,
    day: undefined,
    earlierSeconds: 0,
  };
}

/** A state to which entries can be applied without changing this one. The maps' values never change. */
export function copyState({ tasks, checkRuns, ...rest }: BacklogState): BacklogState {
  return { ...structuredClone(rest), tasks: new Map(tasks), checkRuns: new Map(checkRuns) };
}

/** Whether something has landed, and all of that is in the user's branch. */
export function isAllMerged({ landed, tasks }: BacklogState): boolean {
  return landed.length > 0 && landed.every((id) => isInUsersBranch(tasks.get(id)));
}

export function isInUsersBranch(task: TaskRecord | undefined): boolean {
  return task?.progress === 'merged' && task.awaitsPull === undefined;
}

/** The seconds for which the backlog has run since its budget began. */
export function secondsRun({ session, earlierSeconds, updatedAt }: BacklogState): number {
  if (!session) return 0;
  const end = Date.parse(session.end?.time ?? updatedAt);
  return earlierSeconds + (end - Date.parse(session.startedAt)) / 1000;
}

/** The commit that a task has on the backlog's branch, or had when it was merged. */
export function landedCommit(task: TaskRecord | undefined): string | undefined {
  return (task?.reworks ?? task)?.ending?.commit;
}

/** The run whose work the task stands for: its last, unless that was withdrawn. */
export function lastRun({ runs }: TaskRecord): TaskRun | undefined {
  return runs.findLast(({ isWithdrawn }) => !isWithdrawn);
}

/** The run that has the task's unfinished work. */
export function currentRun({ runs, work }: TaskRecord): TaskRun | undefined {
  return runs.find(({ id }) => id === work?.run);
}

/** The remarks that came after a run of the task began; by default, after its last. */
export function unheardRemarks(
  { remarks = [], runs }: TaskRecord,
  run = runs.at(-1),
): readonly string[] {
  return remarks.slice(run?.heard ?? 0);
}

/** A budget's day is less than 24 hours, so that a nightly job that starts a little early still finds a new budget. */
const BUDGET_DAY_MS = 20 * 3_600_000;

/** From when a start gets a new budget for the day, in epoch milliseconds. */
export function nextBudgetDay({ day }: BacklogState): number {
  return day ? Date.parse(day.began) + BUDGET_DAY_MS : 0;
}

/** A server has no next start, so its budget is new after a whole day. */
const SERVER_DAY_MS = 24 * 3_600_000;

/** When a backlog that stays up gets a new budget for the day, in epoch milliseconds. */
export function nextRenewal({ day, session }: BacklogState): number {
  const isDaily = session?.limits.budget_per === 'day';
  return isDaily && day ? Date.parse(day.began) + SERVER_DAY_MS : Infinity;
}

export function costOfRun({ usage, spent = 0 }: TaskRun): number {
  return Math.max(usage?.cost_usd ?? 0, spent);
}

/** The dollars that all its runs have ever cost, as far as the journal knows. */
export function recordedCost({ tasks }: BacklogState): number {
  let total = 0;
  for (const { runs } of tasks.values()) for (const run of runs) total += costOfRun(run);
  return total;
}

/** The part of the recorded cost that counts against the budget. */
export function budgetSpent(state: BacklogState): number {
  const isDaily = state.session?.limits.budget_per === 'day';
  return recordedCost(state) - (isDaily ? (state.day?.spentBefore ?? 0) : state.spentBefore);
}
