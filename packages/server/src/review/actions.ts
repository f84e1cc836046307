// What each button of the page does, and how the page words what came of it.
import { detach, sendBack } from '@cli-router/background/internal';
import {
  acceptTask,
  addTaskToFile,
  discardTask,
  mergeWork,
  readBacklog,
  requestOfTask,
  type BacklogFolder,
  type BacklogHandle,
  type NewTask,
  type TaskOutcome,
} from '@cli-router/backlog/internal';
import type { Config, Place } from '@cli-router/core/internal';
import { mergeWords, takenOffWords } from '@cli-router/report/internal';
import { createRedaction } from '@cli-router/workflow/internal';
import type { Action, ActionOutcome } from './action-queue.js';

/** The backlog that a server shows, and all that it takes to act on it. */
export interface Served {
  readonly folder: BacklogFolder;
  readonly scope: Place & { readonly config: Config };
  /** Set if this process runs the backlog. */
  readonly handle?: BacklogHandle | undefined;
  readonly routerFile?: string | undefined;
}

const good = (text: string): ActionOutcome => ({ tone: 'good', text });

export function tell(served: Served, task: string, text: string): Action {
  const run = async (): Promise<ActionOutcome> => {
    await sendBack({ ...named(served, task), text }, { routerFile: served.routerFile });
    return good(`Task ${task} has your words.`);
  };
  return { task, doing: 'Sending', run };
}

export function answer(served: Served, task: string, text: string): Action {
  const run = async (): Promise<ActionOutcome> => {
    const redact = createRedaction(served.scope.config, served.scope.env);
    await requestOfTask(served.folder, { type: 'task_answered', task, text: redact(text) });
    return good(`Task ${task} has its answer.`);
  };
  return { task, doing: 'Answering', run };
}

export function retry(served: Served, task: string): Action {
  const run = async (): Promise<ActionOutcome> => {
    // Only a task that was sent back can run alone, without the others that are pending.
    if (readBacklog(served.folder).live)
      await requestOfTask(served.folder, { type: 'task_retried', task });
    else await tell(served, task, 'Try again.').run();
    return good(`Task ${task} is tried again.`);
  };
  return { task, doing: 'Retrying', run };
}

export function cancel({ folder }: Served, task: string): Action {
  const run = async (): Promise<ActionOutcome> => {
    await requestOfTask(folder, { type: 'task_cancelled', task });
    return good(`Task ${task} is cancelled.`);
  };
  return { task, doing: 'Cancelling', run };
}

export function accept(served: Served, task: string): Action {
  const run = async (): Promise<ActionOutcome> =>
    branchOutcome(`Task ${task} is accepted.`, await acceptTask(named(served, task)));
  return { task, doing: 'Accepting', run };
}

export function discard(served: Served, task: string): Action {
  const run = async (): Promise<ActionOutcome> =>
    branchOutcome(`Task ${task} is dropped.`, await discardTask(named(served, task)));
  return { task, doing: 'Dropping', run };
}

export function add({ folder, scope, handle }: Served, task: NewTask): Action {
  const run = async (): Promise<ActionOutcome> => {
    if (handle) return good(`Task ${handle.add(task).task.id} is added.`);
    const added = await addTaskToFile({ ...scope, backlog: folder.id, ...task });
    const when = added.backlog.live
      ? 'The backlog reads it before its next task.'
      : 'Go on to run it.';
    return good(`Task ${added.task} is in the task file. ${when}`);
  };
  return { task: null, doing: 'Adding', run };
}

export function merge({ folder, scope }: Served): Action {
  const run = async (): Promise<ActionOutcome> => {
    const { isDone, isDoubtful, text } = mergeWords(
      await mergeWork({ ...scope, id: folder.id }),
      scope.cwd,
    );
    return { tone: isDone ? (isDoubtful ? 'warn' : 'good') : 'bad', text };
  };
  return { task: null, doing: 'Merging', run };
}

export function resume({ folder, scope, routerFile }: Served): Action {
  const run = async (): Promise<ActionOutcome> => {
    const options = { ...scope, tasks: { backlog: folder.id } };
    await detach({ type: 'backlog', options }, { routerFile });
    return good('The backlog goes on, also if you close this page.');
  };
  return { task: null, doing: 'Starting', run };
}

function named(
  { folder, scope }: Served,
  task: string,
): Served['scope'] & { task: string; backlog: string } {
  return { ...scope, task, backlog: folder.id };
}

function branchOutcome(done: string, result: TaskOutcome): ActionOutcome {
  const takenOff = takenOffWords(result);
  return takenOff ? { tone: 'warn', text: `${done} ${takenOff}` } : good(done);
}
