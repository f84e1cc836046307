import { RouterError } from '@cli-router/core/internal';
import { taskFileOf, type Backlog } from '../records/catalog.js';
import { submitRequest } from '../records/inbox.js';
import { markTasksDone } from '../tasks/mark-done.js';
import type { Closed, MergedTasks } from './delivery.js';

/** Marks merged tasks done in their file, and then in the journal, so that a kill loses neither. */
export async function closeTasks(backlog: Backlog, merged: MergedTasks): Promise<Closed> {
  const task_file = taskFileOf(backlog) ?? null;
  if (merged.tasks.length === 0) return { task_file, marked: [], warnings: [] };
  const marks = await mark(backlog, merged.tasks);
  await submitRequest(backlog, { type: 'tasks_merged', ...merged });
  return { task_file, ...marks };
}

/** The commits are in by now, so a file that cannot be marked is no reason to fail. */
async function mark(
  backlog: Backlog,
  tasks: readonly string[],
): Promise<Omit<Closed, 'task_file'>> {
  const [file, { source, tasks: records }] = [taskFileOf(backlog), backlog.state];
  if (file === undefined || source.kind !== 'file') return { marked: [], warnings: [] };
  try {
    const known = [...records.values()].map(({ head }) => head);
    const ranAs = tasks.flatMap((id) => records.get(id)?.begunAs ?? []);
    const { marked, missing } = await markTasksDone(file, tasks, { ...source, known, ranAs });
    const warnings = missing.map(
      (id) =>
        `Task '${id}' is no longer in ${source.path} as it ran, so nothing was marked done for it.`,
    );
    return { marked, warnings };
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    return { marked: [], warnings: [`No task was marked done: ${error.message}`] };
  }
}
