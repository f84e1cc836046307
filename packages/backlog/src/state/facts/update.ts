import type { BacklogSession, BacklogState, LandedVersion, TaskRecord } from '../state.js';

/** A fact about one task. */
export type OfTask<Fields = unknown> = { readonly task: string } & Fields;

/** Sets some fields of a task. An id that the backlog does not know changes nothing. */
export function updateTask(
  { tasks }: BacklogState,
  id: string,
  change: (task: TaskRecord) => Partial<TaskRecord>,
): void {
  const task = tasks.get(id);
  if (task) tasks.set(id, { ...task, ...change(task) });
}

export function updateSession({ session }: BacklogState, changes: Partial<BacklogSession>): void {
  if (session) Object.assign(session, changes);
}

/** A name that no source lists, for a task whose id now stands for other work. */
export function retiredName({ tasks }: BacklogState, id: string): string {
  return `${id} (${tasks.size})`;
}

/** No source's own id has a space in it. */
export function isRetiredName(id: string): boolean {
  return id.includes(' ');
}

/** Sets a merged version of a task aside, so that the task itself can land a follow-up. */
export function retireMerged(state: BacklogState, id: string, version: LandedVersion): void {
  const task = state.tasks.get(id);
  if (!task) return;
  const name = retiredName(state, id);
  const head = { ...task.head, id: name };
  state.tasks.set(name, {
    head,
    progress: 'merged',
    ending: version.ending,
    runs: [],
    awaitsPull: task.awaitsPull,
  });
  state.landed = state.landed.map((each) => (each === id ? name : each));
  updateTask(state, id, () => ({
    awaitsPull: undefined,
    reworks: undefined,
    followsUp: version,
    isReopened: true,
  }));
}

/** Cancels a task that has no commit on the branch. One that is running keeps its work until it has stopped. */
export function dropTask(state: BacklogState, id: string): void {
  updateTask(state, id, ({ progress, work }) => ({
    progress: 'cancelled',
    isDropped: true,
    work: progress === 'running' ? work : undefined,
    ending: undefined,
    reworks: undefined,
    isSentBack: undefined,
    isReopened: undefined,
  }));
}
