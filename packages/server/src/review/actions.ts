// What each button of the page does, and how the page words what came of it.
import { detach, sendBack } from '@cli-router/background/internal';
import {
  acceptTask,
  addTaskToFile,
  answerTask,
  discardTask,
  mergeWork,
  readBacklog,
  requestOfTask,
  type BacklogFolder,
  type BacklogHandle,
  type NewTask,
  type Scope,
  type TaskOptions,
} from '@cli-router/backlog/internal';
import { decisionWords, mergeWords, type ActionOutcome } from '@cli-router/report/internal';

/** The backlog that a server shows, and all that it takes to act on it. */
export interface Served {
  readonly folder: BacklogFolder;
  readonly scope: Scope;
  /** Set if this process runs the backlog. */
  readonly handle?: BacklogHandle | undefined;
  readonly routerFile?: string | undefined;
}

const good = (text: string): ActionOutcome => ({ tone: 'good', text });

export async function tell(served: Served, task: string, text: string): Promise<ActionOutcome> {
  await sendBack({ ...named(served, task), text }, { routerFile: served.routerFile });
  return good(`Task ${task} has your words.`);
}

export async function answer(served: Served, task: string, text: string): Promise<ActionOutcome> {
  await answerTask({ ...named(served, task), text });
  return good(`Task ${task} has its answer.`);
}

export async function retry(served: Served, task: string): Promise<ActionOutcome> {
  // Only a task that was sent back can run alone, without the others that are pending.
  if (readBacklog(served.folder).live)
    await requestOfTask(served.folder, { type: 'task_retried', task });
  else await tell(served, task, 'Try again.');
  return good(`Task ${task} is tried again.`);
}

export async function cancel({ folder }: Served, task: string): Promise<ActionOutcome> {
  await requestOfTask(folder, { type: 'task_cancelled', task });
  return good(`Task ${task} is cancelled.`);
}

export async function accept(served: Served, task: string): Promise<ActionOutcome> {
  return decisionWords(`Task ${task} is accepted.`, await acceptTask(named(served, task)));
}

export async function discard(served: Served, task: string): Promise<ActionOutcome> {
  return decisionWords(`Task ${task} is dropped.`, await discardTask(named(served, task)));
}

export async function add(
  { folder, scope, handle }: Served,
  task: NewTask,
): Promise<ActionOutcome> {
  if (handle) return good(`Task ${handle.add(task).task.id} is added.`);
  const added = await addTaskToFile({ ...scope, backlog: folder.id, ...task });
  const when = added.backlog.live
    ? 'The backlog reads it before its next task.'
    : 'Go on to run it.';
  return good(`Task ${added.task} is in the task file. ${when}`);
}

export async function merge({ folder, scope }: Served): Promise<ActionOutcome> {
  return mergeWords(await mergeWork({ ...scope, id: folder.id }), scope.cwd);
}

export async function resume({ folder, scope, routerFile }: Served): Promise<ActionOutcome> {
  const options = { ...scope, tasks: { backlog: folder.id } };
  await detach({ type: 'backlog', options }, { routerFile });
  return good('The backlog goes on, also if you close this page.');
}

function named({ folder, scope }: Served, task: string): TaskOptions {
  return { ...scope, task, backlog: folder.id };
}
