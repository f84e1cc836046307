import type { BacklogSession, BacklogState, TaskRecord } from '../state.js';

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
