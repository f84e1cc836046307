import { quoteShellWord, RouterError } from '@cli-router/core/internal';
import { readingOf } from '../prepare/source.js';
import { taskFileOf, type Backlog } from '../records/catalog.js';
import { submitRequest } from '../records/inbox.js';
import { NoTasksError } from '../tasks/draft.js';
import { readTaskFile } from '../tasks/file.js';
import { compareTasks, type SeenTask } from '../tasks/identity.js';
import { markTasksDone } from '../tasks/mark-done.js';
import { canRun } from '../tasks/status.js';
import type { Task } from '../tasks/task.js';
import type { Closed, MergedTasks } from './delivery.js';

/**
 * The tasks that the user has struck out, deleted or rewritten since they began, each with the
 * reason and what to type. A plain merge leaves them out. A file that cannot be read withdraws nothing.
 */
export async function withdrawnTasks(backlog: Backlog): Promise<Map<string, string>> {
  const { state } = backlog;
  const file = taskFileOf(backlog);
  const withdrawn = new Map<string, string>();
  if (file === undefined) return withdrawn;
  const list = await readTaskFile(file, readingOf(state)).catch((error: unknown) => {
    if (!(error instanceof RouterError)) throw error;
    return error.cause instanceof NoTasksError ? { tasks: [] } : undefined;
  });
  const tasks = new Map(list?.tasks.map((task) => [task.id, task]));
  for (const id of list ? state.landed : []) {
    const { begunAs, progress } = state.tasks.get(id) ?? {};
    const reason =
      begunAs && progress !== 'merged' ? whyWithdrawn(begunAs, tasks.get(id)) : undefined;
    if (reason !== undefined)
      withdrawn.set(
        id,
        `it ${reason} after it began (merge --only ${quoteShellWord(id)} takes it all the same, and discard ${quoteShellWord(id)} drops it)`,
      );
  }
  return withdrawn;
}

function whyWithdrawn(seen: SeenTask, now: Task | undefined): string | undefined {
  if (!now) return 'was deleted from the task file, or rewritten,';
  if (now.status === 'skipped' || now.status === 'on_hold') return 'was struck out or put on hold';
  // A task that the user has closed may have gained a remark, or moved under another heading.
  if (!canRun(now.status) && now.title.startsWith(seen.title)) return undefined;
  return compareTasks(seen, now) === 'rewritten' ? 'was rewritten' : undefined;
}

/** Marks merged tasks done in their file, and then in the journal, so that a kill loses neither. */
export async function closeTasks(backlog: Backlog, merged: MergedTasks): Promise<Closed> {
  const task_file = taskFileOf(backlog) ?? null;
  const found = [...backlog.state.tasks].filter(
    ([, task]) => task.isUnmarked && task.progress === 'merged',
  );
  const tasks = [...new Set([...merged.tasks, ...found.map(([id]) => id)])];
  if (tasks.length === 0) return { task_file, marked: [], warnings: [] };
  const marks = await markDone(backlog, tasks);
  await submitRequest(backlog, { type: 'tasks_merged', ...merged, tasks, marked: marks.marked });
  return { task_file, ...marks };
}

/** The commits are in by now, so a file that cannot be marked is no reason to fail. */
export async function markDone(
  backlog: Pick<Backlog, 'top' | 'state'>,
  tasks: readonly string[],
): Promise<Omit<Closed, 'task_file'>> {
  const file = taskFileOf(backlog);
  const { source, tasks: records } = backlog.state;
  if (file === undefined || source.kind !== 'file') return { marked: [], warnings: [] };
  try {
    const ranAs = tasks.flatMap((id) => {
      const seen = records.get(id)?.begunAs;
      // A retired task began under the id that another now has.
      return seen ? { ...seen, id } : [];
    });
    const { marked, missing } = await markTasksDone(file, tasks, {
      ...readingOf(backlog.state),
      ranAs,
    });
    const warnings = missing.map(
      (id) =>
        `Task '${id}' was not marked done in ${source.path}, where it is gone, asks for more than it did, or has no status to set.`,
    );
    return { marked, warnings };
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    return { marked: [], warnings: [`No task was marked done: ${error.message}`] };
  }
}
