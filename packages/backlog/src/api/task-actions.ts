// What a user can say of a task. Each works whether its backlog is live or not.
import {
  BACKLOG_OPTIONS,
  codeOf,
  readOptions,
  RouterError,
  type Config,
  type Place,
} from '@cli-router/core/internal';
import { isLocked, sendRequest } from '@cli-router/store/internal';
import { createRedaction, interruption } from '@cli-router/workflow/internal';
import type { BacklogOptions } from '../prepare/options.js';
import { prepareBacklog, READ_NO_TASKS } from '../prepare/prepare.js';
import { awaitBacklog, readBacklog, type Backlog } from '../records/catalog.js';
import { findTask, type TaskName } from '../records/find-task.js';
import { releaseSettled } from '../records/holder.js';
import { requestOfTask } from '../records/inbox.js';
import {
  backlogReceipt,
  taskReceipt,
  type BacklogReceipt,
  type ReceiptTask,
} from '../records/receipt.js';
import { performAction, type ActionResult } from '../run/actions.js';
import { openContext } from '../run/open-context.js';
import { recover } from '../run/recover.js';
import { checkRequest, type TaskAction } from '../state/requests.js';
import { isComplete, standingOf, standingsOf } from '../state/task-states.js';
import { runBacklog } from './start-backlog.js';

export interface TaskOptions extends Place, TaskName {
  readonly config: Config;
  readonly signal?: AbortSignal | undefined;
}

export interface TellOptions extends TaskOptions {
  readonly text: string;
}

/** The options of a start are for this task's run, and cannot be given to a live backlog. */
export type ContinueTaskOptions = TellOptions & Omit<BacklogOptions, 'tasks' | 'only' | 'alone'>;

export interface TaskOutcome extends ActionResult {
  readonly backlog_id: string;
  readonly live: boolean;
  /** As it now stands; `undefined` once one that had left its source is dropped. */
  readonly task: ReceiptTask | undefined;
}

/**
 * Takes a held task, or the earlier version of one whose rework has not landed. No agent is paid.
 * @throws {RouterError} if the task has neither.
 */
export function acceptTask(options: TaskOptions): Promise<TaskOutcome> {
  return requestAction(options, 'accept');
}

/**
 * Drops a task. If it has landed, the later commits are replayed and checked without it. It stays open
 * in its file, and does not run again until it is continued or changed.
 * @throws {RouterError} if it is merged or dropped already, or the branch cannot be rewritten.
 */
export function discardTask(options: TaskOptions): Promise<TaskOutcome> {
  return requestAction(options, 'discard');
}

/**
 * Gives a task the user's words, in whatever state it is, and starts nothing. A live backlog takes it
 * up by itself; for any other, start `{ tasks: { backlog: backlog.id }, alone: true }`.
 * @throws {RouterError} if there is no such task, or the words are empty.
 */
export async function tellTask(
  options: ContinueTaskOptions,
): Promise<{ backlog: Backlog; task: string }> {
  const { backlog, task: record } = findTask(options);
  const settings = Object.values<unknown>({
    ...readOptions(BACKLOG_OPTIONS, options),
    ...options.route,
  });
  if (backlog.live && settings.some((value) => value !== undefined))
    throw new RouterError(
      'busy',
      `Backlog ${backlog.id} is running with options of its own, so it takes only your words.`,
    );
  // A start that is going to be refused must not find the task sent back.
  const { config } = backlog.live
    ? options
    : (await prepareBacklog(aloneIn(options, backlog))).options;
  const text = createRedaction(config, options.env)(options.text);
  await requestOfTask(backlog, { type: 'task_continued', task: record.head.id, text });
  return { backlog: readBacklog(backlog), task: record.head.id };
}

/**
 * Gives a task the user's words, and runs that task alone, or waits while its live backlog does.
 * The receipt's exit code is 0 if the task has landed.
 */
export async function continueTask(options: ContinueTaskOptions): Promise<BacklogReceipt> {
  const { backlog, task } = await tellTask(options);
  if (!backlog.live) return runBacklog(aloneIn(options, backlog));

  const stateIn = ({ state }: Backlog): ReceiptTask['state'] =>
    standingOf(state, task)?.state ?? 'dropped';
  const hasEnded = (now: Backlog): boolean =>
    !['pending', 'running'].includes(stateIn(now)) || Boolean(now.state.session?.stopped.has(task));
  const after = await awaitBacklog(backlog, hasEnded, options.signal);
  const receipt = backlogReceipt(after);
  if (isComplete(stateIn(after))) return { ...receipt, exit_code: 0, error: null };
  const exit_code = options.signal?.aborted ? interruption(options.signal.reason).exit_code : 1;
  const error = `Task '${task}' has not landed: its state is ${stateIn(after)}.`;
  return { ...receipt, overall_outcome: 'failed', exit_code, error };
}

function aloneIn(options: Omit<BacklogOptions, 'tasks'>, { id }: Backlog): BacklogOptions {
  return { ...options, tasks: { backlog: id }, alone: true };
}

async function requestAction(options: TaskOptions, type: TaskAction['type']): Promise<TaskOutcome> {
  const { backlog, task: record } = findTask(options);
  const action = { type, task: record.head.id };
  // What a killed router had under way is found out first, and may change the answer.
  if (backlog.state.session?.end && !backlog.state.rewriting) checkRequest(backlog.state, action);
  let result: ActionResult | undefined;
  while (!result) {
    const reply = await sendRequest(backlog.dir, action);
    result =
      (reply?.result as ActionResult | undefined) ?? (await performHere(options, backlog, action));
  }
  const after = readBacklog(backlog);
  const task = taskReceipt(after, record.head.id);
  return { backlog_id: after.id, live: after.live, task, ...result };
}

/** Does in this process what a live router would. `undefined` if another has taken the backlog meanwhile. */
async function performHere(
  options: TaskOptions,
  folder: Backlog,
  action: TaskAction,
): Promise<ActionResult | undefined> {
  const prepared = await prepareBacklog({ ...aloneIn(options, folder), only: [] }, READ_NO_TASKS);
  const opened = await openContext(prepared).catch((error: unknown) => {
    if (codeOf(error) !== 'busy' || !isLocked(folder.dir)) throw error;
  });
  if (!opened) return undefined;
  const { context, release } = opened;
  const { backlog } = context;
  try {
    await recover(context, backlog.state.session);
    for (const [task, { progress }] of backlog.state.tasks)
      if (progress === 'running') backlog.record({ type: 'task_ended', task, state: 'pending' });
    const result = await performAction(context, action);
    await releaseSettled(context.repository.git, backlog).catch(() => undefined);
    return result;
  } finally {
    await context.worktrees.close().finally(release);
  }
}

export interface AnswerOptions extends Place, TaskName {
  readonly config: Config;
  readonly text: string;
}

/**
 * Gives a task the answer that it waits for, and so makes it pending. A live backlog takes it up by itself.
 * @throws {RouterError} if no such task has asked a question.
 */
export async function answerTask(
  options: AnswerOptions,
): Promise<{ backlog: Backlog; task: string }> {
  const { backlog, task: asker } = findTask(options, ({ progress }) => progress === 'needs_answer');
  const task = asker.head.id;
  const text = createRedaction(options.config, options.env)(options.text);
  await requestOfTask(backlog, { type: 'task_answered', task, text });
  return { backlog: readBacklog(backlog), task };
}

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
