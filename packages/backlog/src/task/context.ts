import type { Worktree } from '@cli-router/workflow/internal';
import type { BacklogContext } from '../run/context.js';
import type { TaskRecord, TaskWork } from '../state/state.js';
import type { Task } from '../tasks/task.js';

/** One task's turn. Its `signal` also aborts when the task is cancelled. */
export interface TaskContext extends BacklogContext {
  readonly task: Task;
  readonly worktree: Worktree;
}

export type TaskUses<Name extends keyof TaskContext> = Pick<TaskContext, Name>;

export function recordOf({ backlog, task }: TaskUses<'backlog' | 'task'>): TaskRecord {
  const record = backlog.state.tasks.get(task.id);
  if (!record) throw new Error(`The journal has no task '${task.id}'`);
  return record;
}

export function workOf(context: TaskUses<'backlog' | 'task'>): TaskWork {
  const { work } = recordOf(context);
  if (!work) throw new Error(`The turn of task '${context.task.id}' has not begun`);
  return work;
}
