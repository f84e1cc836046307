import { canRun } from '../tasks/status.js';
import type { BacklogState, TaskRecord } from './state.js';

export const TASK_STATES = [
  'done',
  'skipped',
  'pending',
  'running',
  'blocked',
  'landed',
  'merged',
  'failed',
  'no_change',
  'needs_answer',
  'held',
  'dropped',
] as const;

export type TaskState = (typeof TASK_STATES)[number];

export interface TaskStanding {
  readonly record: TaskRecord;
  readonly state: TaskState;
  /** The last start of the backlog was meant to get it done. */
  readonly isChosen: boolean;
  /** The dependencies that it has yet to see land. */
  readonly waitsFor: readonly string[];
}

const COMPLETE = new Set<TaskState>(['done', 'landed', 'merged']);

export function isComplete(state: TaskState): boolean {
  return COMPLETE.has(state);
}

/** Whether the task is held, and its commit is on the backlog's branch all the same. */
function isHeldOnBranch({ progress, ending }: TaskRecord): boolean {
  return progress === 'held' && ending?.commit !== undefined;
}

/** Every task of the source in order, then those that left it with work to show. */
export function standingsOf(state: BacklogState): Map<string, TaskStanding> {
  const listed = new Set(state.order);
  const isChosen = chooser(state);
  const standings = new Map<string, TaskStanding>();
  for (const id of new Set([...listed, ...state.tasks.keys()])) {
    const record = state.tasks.get(id);
    if (!record || !(listed.has(id) || outlivesSource(record))) continue;
    const chosen = (listed.has(id) || record.isReopened === true) && isChosen(record);
    standings.set(id, { record, state: ownState(record, chosen), isChosen: chosen, waitsFor: [] });
  }
  markBlocked(standings);
  return standings;
}

/** The standing of one task. Only its own dependencies are looked at, however long the backlog. */
export function standingOf(state: BacklogState, id: string): TaskStanding | undefined {
  const wanted = new Set([id]);
  const tasks = new Map<string, TaskRecord>();
  // Any earlier task that halts the list may be what blocks it.
  if (state.tasks.get(id)?.head.wave !== undefined) return standingsOf(state).get(id);
  for (const each of wanted) {
    const record = state.tasks.get(each);
    if (record) tasks.set(each, record);
    for (const dependency of record?.head.depends_on ?? []) wanted.add(dependency);
  }
  const order = state.order.filter((each) => tasks.has(each));
  return standingsOf({ ...state, tasks, order }).get(id);
}

function chooser({ session }: BacklogState): (task: TaskRecord) => boolean {
  const { only, limit = Infinity } = session?.limits ?? {};
  const named = only && new Set(only);
  const started = session?.started ?? new Set();
  return ({ head, progress, isReopened }) => {
    if (progress === 'cancelled' || !(isReopened === true || canRun(head.status))) return false;
    if (session?.wanted.has(head.id)) return true;
    if (started.size >= limit) return started.has(head.id);
    return named?.has(head.id) ?? (isReopened === true || head.status === 'open');
  };
}

function outlivesSource({ progress, branch, reworks, isReopened }: TaskRecord): boolean {
  return (
    ['landed', 'held', 'running'].includes(progress) || Boolean(branch ?? reworks ?? isReopened)
  );
}

function ownState(task: TaskRecord, isChosen: boolean): TaskState {
  const { head, progress, isReopened, isDropped } = task;
  if (progress === 'landed' || progress === 'merged' || progress === 'running') return progress;
  if (isHeldOnBranch(task)) return 'held';
  if (!isReopened && !canRun(head.status)) return head.status === 'done' ? 'done' : 'skipped';
  if (isDropped) return 'dropped';
  return progress === 'cancelled' || (progress === 'pending' && !isChosen) ? 'skipped' : progress;
}

function markBlocked(standings: Map<string, TaskStanding>): void {
  const dependants = new Map<string, TaskStanding[]>();
  const willNotLand = new Set<string>();
  for (const [id, own] of standings) {
    if (own.state !== 'pending') {
      if (own.state !== 'running' && !canBeBuiltOn(own)) willNotLand.add(id);
      continue;
    }
    const waitsFor = own.record.head.depends_on.filter((other) => isAwaited(standings.get(other)));
    const standing = { ...own, waitsFor };
    standings.set(id, standing);
    for (const other of waitsFor) {
      if (!dependants.has(other)) dependants.set(other, []);
      dependants.get(other)?.push(standing);
    }
  }
  const inOrder = [...standings.keys()];
  // A set's iterator also visits what is added on the way.
  for (const id of willNotLand) {
    const halted = haltsList(standings.get(id)) ? inOrder.indexOf(id) : -1;
    for (const later of halted === -1 ? [] : inOrder.splice(halted + 1)) {
      const standing = standings.get(later);
      if (standing?.state !== 'pending') continue;
      standings.set(later, { ...standing, state: 'blocked', waitsFor: [id] });
      willNotLand.add(later);
    }
    for (const standing of dependants.get(id) ?? []) {
      standings.set(standing.record.head.id, { ...standing, state: 'blocked' });
      willNotLand.add(standing.record.head.id);
    }
  }
}

/** Many of spec-kit's steps only look at the project, so one that changed nothing halts nothing. */
function haltsList(task: TaskStanding | undefined): boolean {
  return task?.record.head.haltsList === true && task.isChosen && task.state !== 'no_change';
}

/** What the file itself drops or makes optional holds up nothing. What is only left out or put off does. */
function isAwaited(other: TaskStanding | undefined): boolean {
  if (other === undefined) return false;
  return other.state === 'skipped'
    ? !['skipped', 'optional'].includes(other.record.head.status)
    : !canBeBuiltOn(other);
}

function canBeBuiltOn({ state, record }: TaskStanding): boolean {
  return isComplete(state) || isHeldOnBranch(record);
}
