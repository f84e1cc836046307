import { sumUsage, type Usage } from '@cli-router/core/internal';
import type { Change } from '@cli-router/git/internal';
import type {
  Artifacts,
  AttemptRecord,
  AttemptStart,
  Manifest,
  ParentRun,
  Progress,
  StageProgress,
} from '@cli-router/store/internal';
import type { CheckRun } from './check-run.js';

/** A change that a stage made in the run's main tree, or that was merged into it. */
export interface MergedWork extends Change {
  readonly key: string;
  /** The attempt that made it, if that worked in the main tree itself. */
  readonly by?: AttemptId | undefined;
  /** The protected files in it, which the tree is not meant to keep. */
  readonly refused?: readonly string[];
}

/** Names one attempt of a run. A record will do for one. */
export type AttemptId = Pick<AttemptStart, 'stage_id' | 'key' | 'round' | 'attempt'>;

/** An attempt that has started, and of whose end nothing is known. */
export interface RunningAttempt {
  readonly start: AttemptStart;
  readonly artifacts: Artifacts;
}

export interface Wait {
  readonly key: string;
  readonly tool: string;
  readonly until: string;
  /** For a `reset` that the tool stated, or to `retry` one that stated none. */
  readonly reason: 'reset' | 'retry';
}

/** Everything that is known of a run: the fold of its journal. */
export interface RunState extends Omit<
  Manifest,
  'stages' | 'progress' | 'usage' | 'parent_run_id'
> {
  /** When a router last took the run up. While it runs, `duration_seconds` counts up to then. */
  readonly opened_at: string;
  /** The time of the last entry. */
  readonly updated_at: string;
  /** Marks the processes of that router. */
  readonly supervisor: string;
  readonly trees: Progress['trees'];
  readonly git?: Progress['git'];
  /** By the stage's key. A stage that is in its first round may have no entry. */
  readonly progress: ReadonlyMap<string, StageProgress>;
  /** Those that have ended, in that order. */
  readonly attempts: readonly AttemptRecord[];
  readonly running: readonly RunningAttempt[];
  /** The cautions that came with warnings. Unlike those, they outlast a resume. */
  readonly raised?: Manifest['cautions'];
  /** The tree before each attempt whose changes are not yet recorded. */
  readonly marks: readonly { readonly id: AttemptId; readonly tree: string }[];
  readonly waiting: readonly Wait[];
  /** What the user has left for the next agent that starts. */
  readonly notes?: readonly string[] | undefined;
  readonly parent?: ParentRun | undefined;
  readonly check_runs?: readonly CheckRun[] | undefined;
  /** The held work that the user has accepted. */
  readonly accepted?: { readonly tree: string | null } | undefined;
  /** The changes that the main tree should have, oldest first. */
  readonly work?: readonly MergedWork[] | undefined;
  readonly work_missing?: boolean | undefined;
  /** The checkout's commit when the run began; `null` if it had none. */
  readonly first_head?: string | null | undefined;
  /** The checkout before and after `undo`. */
  readonly undo?: Change | undefined;
}

/** A node of the graph, or what is known of one that has left it. */
export interface Keyed {
  readonly key: string;
}

export function keyOf({ key, stage_id }: AttemptId): string {
  return key ?? stage_id;
}

export function idOf({ stage_id, key, round, attempt }: AttemptId): AttemptId {
  return { stage_id, key, round, attempt };
}

export function isSameAttempt(one: AttemptId, other: AttemptId): boolean {
  return keyOf(one) === keyOf(other) && one.round === other.round && one.attempt === other.attempt;
}

export function hasPassed(attempt: AttemptRecord | undefined): boolean {
  return attempt?.failure_kind === null && !attempt.unsettled && attempt.race !== 'lost';
}

export function isEntryOf({ race_of, access }: AttemptStart, { key }: Keyed): boolean {
  return race_of === key && access === 'edit';
}

/** A stage's attempts are its own, or those of the entries of its race. */
export function isAttemptOf(attempt: AttemptStart, node: Keyed): boolean {
  return keyOf(attempt) === node.key || isEntryOf(attempt, node);
}

export function progressOf({ progress }: RunState, { key }: Keyed): StageProgress {
  return progress.get(key) ?? { key };
}

export function roundOf(state: RunState, node: Keyed): number {
  return progressOf(state, node).round ?? 1;
}

/** A stage's ended attempts in its current round. */
export function attemptsOf(state: RunState, node: Keyed): AttemptRecord[] {
  const round = roundOf(state, node);
  return state.attempts.filter((attempt) => isAttemptOf(attempt, node) && attempt.round === round);
}

/** A stage's ended attempts in all the rounds since it last began. */
export function sinceStart(state: RunState, node: Keyed): AttemptRecord[] {
  const { first_round: first = 1 } = progressOf(state, node);
  return state.attempts.filter((attempt) => isAttemptOf(attempt, node) && attempt.round >= first);
}

/** The attempt with which a stage passed its current round. */
export function passedAttempt(state: RunState, node: Keyed): AttemptRecord | undefined {
  return attemptsOf(state, node).findLast(hasPassed);
}

/** The attempts whose edits may be in the files that this one left. Its rivals in a race work elsewhere. */
export function attemptsBehindTree(
  { attempts }: RunState,
  attempt: AttemptRecord,
): AttemptRecord[] {
  const isRival = (other: AttemptRecord): boolean =>
    other.race_of !== undefined && other.race !== 'won' && keyOf(other) !== keyOf(attempt);
  return attempts.filter((other) => !isRival(other));
}

/** An ended attempt as it now stands. */
export function findAttempt({ attempts }: RunState, id: AttemptId): AttemptRecord {
  const found = attempts.findLast((attempt) => isSameAttempt(attempt, id));
  if (!found) throw new Error(`Attempt ${id.attempt} of '${keyOf(id)}' has not ended`);
  return found;
}

export function usageOf({ attempts }: RunState): Usage {
  return sumUsage(attempts.map(({ usage }) => usage));
}

/** How long routers have worked on the run. One that has not stopped counts up to its last entry. */
export function secondsOf(state: RunState): number {
  const { status, duration_seconds, opened_at, updated_at } = state;
  const open = status === 'running' ? Date.parse(updated_at) - Date.parse(opened_at) : 0;
  return addSeconds(duration_seconds, Math.max(open, 0) / 1000);
}

/** To the millisecond. */
export function addSeconds(one: number, other: number): number {
  return Math.round((one + other) * 1000) / 1000;
}

/** The commands, redacted, that failed before any edit. */
export function redAtBaseline({ baseline = [] }: Pick<RunState, 'baseline'>): Set<string> {
  return new Set(baseline.filter(({ passed }) => !passed).map(({ command }) => command));
}

/** For a fact that is recorded for its readers, and changes no state. */
export function unchanged(state: RunState): RunState {
  return state;
}

export function updateStage(
  state: RunState,
  key: string,
  changes: Partial<StageProgress>,
): RunState {
  const stage = { ...progressOf(state, { key }), ...changes };
  return { ...state, progress: new Map(state.progress).set(key, stage) };
}

export function updateAttempt(
  state: RunState,
  id: AttemptId,
  change: (attempt: AttemptRecord) => Partial<AttemptRecord>,
): RunState {
  const old = findAttempt(state, id);
  const changes = change(old);
  const updated = { ...old, ...changes, artifacts: { ...old.artifacts, ...changes.artifacts } };
  return {
    ...state,
    attempts: state.attempts.with(state.attempts.lastIndexOf(old), judged(updated)),
  };
}

/** A failure that no rule judged is one that the router found for itself, such as a failed check. */
export function judged(attempt: AttemptRecord): AttemptRecord {
  const { failure_kind, judged_by = 'router' } = attempt;
  return { ...attempt, judged_by: failure_kind === null ? undefined : judged_by };
}
