import { readBacklog, type Backlog } from '../records/catalog.js';
import { requestOfTask } from '../records/inbox.js';
import { findTask } from '../records/find-task.js';
import { standingsOf } from '../state/task-states.js';

/**
 * Queues again the tasks of a backlog that failed or changed nothing, or those of them in `only`.
 * A live backlog takes them up by itself.
 * @throws {RouterError} if `only` names a task that the backlog does not have.
 */
export async function retryTasks(
  backlog: Backlog,
  { only }: { readonly only?: readonly string[] | undefined } = {},
): Promise<{ backlog: Backlog; tasks: string[] }> {
  const named = only?.map(
    (task) => findTask({ cwd: backlog.top, backlog: backlog.id, task }).task.head.id,
  );
  const tasks = [...standingsOf(backlog.state)]
    .filter(
      ([id, { state, isChosen }]) =>
        (named?.includes(id) ?? isChosen) && (state === 'failed' || state === 'no_change'),
    )
    .map(([id]) => id);
  for (const task of tasks) await requestOfTask(backlog, { type: 'task_retried', task });
  return { backlog: readBacklog(backlog), tasks };
}
