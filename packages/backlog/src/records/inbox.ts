import { awaitJob, sendRequest, stopJob } from '@cli-router/store/internal';
import type { BacklogFact, TaskRequest } from '../state/fold.js';
import { checkRequest } from '../state/requests.js';
import type { BacklogFolder } from './folder.js';
import { lockIfFree, type OpenBacklog } from './open-backlog.js';

export type BacklogRequest =
  | TaskRequest
  | Extract<
      BacklogFact,
      { type: 'stop_requested' | 'tasks_merged' | 'push_begun' | 'pull_request_pushed' }
    >;

/**
 * Answers, retries or cancels a task, be the backlog live or not. It returns once that is recorded.
 * @throws {RouterError} if the task is in no state for it.
 */
export function requestOfTask(folder: BacklogFolder, request: TaskRequest): Promise<void> {
  return submitRequest(folder, request);
}

/** Has the backlog's router record a request, or records it if there is none. */
export async function submitRequest(folder: BacklogFolder, request: BacklogRequest): Promise<void> {
  while (!(await sendRequest(folder.dir, request))) {
    const backlog = await lockIfFree(folder);
    if (!backlog) continue;
    try {
      recordRequest(backlog, request);
      return;
    } finally {
      backlog.close();
    }
  }
}

/** @throws {RouterError} if the task is in no state for the request. */
export function recordRequest(backlog: OpenBacklog, request: BacklogRequest): void {
  if ('task' in request) checkRequest(backlog.state, request);
  backlog.record(request);
}

/** Stops a live backlog, and returns once its router has let go of it, with its agents ended. */
export async function stopBacklog(
  { dir }: BacklogFolder,
  options: { readonly afterTask?: boolean | undefined; readonly wait?: boolean | undefined } = {},
): Promise<void> {
  const { afterTask = false, wait = true } = options;
  if (wait && !afterTask) return stopJob(dir);
  await sendRequest(dir, { type: 'stop_requested', after_task: afterTask });
  if (wait) await awaitJob(dir);
}
