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
] as const;

export type TaskState = (typeof TASK_STATES)[number];

export interface TaskStanding {
  readonly record: TaskRecord;
  readonly state: TaskState;
  /** The dependencies that it has yet to see land. */
  readonly waitsFor: readonly string[];
}

const WILL_NOT_LAND = new Set<TaskState>(['blocked', 'failed', 'no_change', 'needs_answer']);

/** Every task of the source in order, then those that left it after work on them had begun. */
export function standingsOf(state: BacklogState): Map<string, TaskStanding> {
  const { only } = state.session?.limits ?? {};
  const chosen = only && new Set(only);
  const listed = new Set(state.order);
  const own = new Map<string, { record: TaskRecord; state: TaskState }>();
  for (const id of new Set([...listed, ...state.tasks.keys()])) {
    const record = state.tasks.get(id);
    if (!record || (!listed.has(id) && !outlivesSource(record))) continue;
    own.set(id, { record, state: ownState(record, chosen) });
  }

  const standings = new Map<string, TaskStanding>();
  const dependants = new Map<string, string[]>();
  const stuck = new Set<string>();
  for (const [id, { record, state: taskState }] of own) {
    const waitsFor =
      taskState === 'pending'
        ? record.head.depends_on.filter((other) => isAwaited(own.get(other)))
        : [];
    standings.set(id, { record, state: taskState, waitsFor });
    if (WILL_NOT_LAND.has(taskState) || taskState === 'skipped') stuck.add(id);
    for (const other of waitsFor) dependants.get(other)?.push(id) ?? dependants.set(other, [id]);
  }
  // A set's iterator also visits what is added on the way.
  for (const id of stuck) {
    for (const dependant of dependants.get(id) ?? []) {
      const standing = standings.get(dependant);
      if (standing) standings.set(dependant, { ...standing, state: 'blocked' });
      stuck.add(dependant);
    }
  }
  return standings;
}

function outlivesSource({ progress, branch }: TaskRecord): boolean {
  return (
    progress === 'landed' ||
    progress === 'running' ||
    (progress !== 'pending' && branch !== undefined)
  );
}

function ownState(
  { head, progress }: TaskRecord,
  chosen: ReadonlySet<string> | undefined,
): TaskState {
  if (progress === 'landed' || progress === 'merged' || progress === 'running') return progress;
  if (head.status === 'done' || head.status === 'skipped') return head.status;
  if (progress === 'cancelled') return 'skipped';
  return (chosen?.has(head.id) ?? head.status === 'open') ? progress : 'skipped';
}

/** What the file itself drops or makes optional holds up nothing. What was only left out does. */
function isAwaited(other: { record: TaskRecord; state: TaskState } | undefined): boolean {
  if (other === undefined) return false;
  if (other.state === 'skipped') return other.record.head.status === 'open';
  return other.state !== 'done' && other.state !== 'landed' && other.state !== 'merged';
}
