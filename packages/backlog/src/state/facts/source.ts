// Which tasks a backlog has.
import { compareTasks } from '../../tasks/identity.js';
import { canRun } from '../../tasks/status.js';
import { headOfTask, type Task, type TaskHead } from '../../tasks/task.js';
import type { TaskSource } from '../entries.js';
import type { BacklogState } from '../state.js';
import { retiredName, updateTask } from './update.js';

export interface TasksRead {
  /** The ids that now stand for other work than was done under them. */
  readonly replaced?: readonly string[] | undefined;
  /** The tasks that are new or differ. */
  readonly changed: readonly TaskHead[];
  /** Every task's id, if those have changed. */
  readonly order?: readonly string[] | undefined;
}

export const SOURCE_FACTS = {
  backlog_created(
    state: BacklogState,
    { source, cwd }: { source: TaskSource; cwd: string },
    time: string,
  ): void {
    Object.assign(state, { source, cwd, createdAt: time });
  },

  /** Tasks that came from stdin are nowhere else. */
  tasks_given(state: BacklogState, { text }: { text: string }): void {
    state.text = text;
  },

  tasks_read(state: BacklogState, { replaced = [], changed, order }: TasksRead): void {
    for (const id of replaced) retire(state, id);
    for (const head of changed) setHead(state, head);
    if (order) state.order = [...order];
  },

  task_added(state: BacklogState, { task }: { task: Task }): void {
    setHead(state, headOfTask(task));
    updateTask(state, task.id, () => ({ added: task }));
    state.order.push(task.id);
  },
};

/** Frees an id for a new task. The old one keeps its runs and its commit under a name that no source lists. */
function retire(state: BacklogState, id: string): void {
  const old = state.tasks.get(id);
  if (!old) return;
  const name = retiredName(state, id);
  const { head, branch, commits } = old;
  const isMerged = old.progress === 'merged';
  const ended = {
    progress: isMerged ? 'merged' : 'cancelled',
    runs: old.runs,
    ending: old.ending,
    endedAt: old.endedAt,
  } as const;
  const awaitsMerge = !isMerged && state.landed.includes(id);
  state.tasks.set(name, { ...(awaitsMerge ? old : ended), head: { ...head, id: name } });
  state.tasks.set(id, { head, progress: 'pending', runs: [], branch, commits });
  state.landed = state.landed.map((each) => (each === id ? name : each));
}

function setHead({ tasks }: BacklogState, head: TaskHead): void {
  const old = tasks.get(head.id);
  const isRevived =
    old?.isDropped && canRun(head.status) && compareTasks(old.head, head) !== 'same';
  const revived = isRevived && ({ progress: 'pending', isDropped: undefined } as const);
  tasks.set(head.id, { progress: 'pending', runs: [], ...old, ...revived, head });
}
