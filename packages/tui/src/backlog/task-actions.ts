import { answerTask, readBacklog, requestOfTask } from '@cli-router/backlog/internal';
import { actionsOn, stateWords, type Report, type ReportTask } from '@cli-router/report/internal';
import type { App } from '../app.js';
import { attach } from '../run/attach.js';
import { browseRun } from '../screens/run-details.js';
import { firstLines, paint, wrapProse } from '../text/layout.js';
import type { KeyHelp } from '../ui/screen.js';
import { GO_BACK, pager } from '../widgets/pager.js';
import { askAnswer } from '../work/answer.js';
import { showDiff } from '../work/diff-screen.js';
import { restartBacklog } from './backlog-actions.js';
import {
  acceptOrDrop,
  askAndSendBack,
  commentOnLines,
  filesOf,
  type OpenTask,
} from './review-actions.js';
import { taskLines } from './task-lines.js';

export const TASK_ACTIONS = {
  diff: { keys: ['d'], hint: 'diff', help: "Read the task's change" },
  answer: { keys: ['a'], hint: 'answer', help: "Answer the task's question" },
  accept: {
    keys: ['y'],
    hint: 'accept',
    help: 'Accept a held task, or the version that had landed',
  },
  continue: {
    keys: ['c'],
    hint: 'continue',
    help: 'Send the task back, with your words and comments',
  },
  comment: { keys: ['l'], help: 'Comment on the lines that it changed' },
  retry: { keys: ['r'], hint: 'retry', help: 'Do a task that did not land again, from the start' },
  drop: { keys: ['-', 'delete'], help: 'Drop the task' },
} satisfies Record<string, KeyHelp>;

export type TaskKey = keyof typeof TASK_ACTIONS;

const TASK_KEYS = Object.keys(TASK_ACTIONS) as TaskKey[];

/** The summary says which actions fit a task, so the keys and the review page offer the same. */
export function fits(action: TaskKey, task: ReportTask, report: Report): boolean {
  const offered = actionsOn(task, report);
  if (action === 'diff') return task.files.length > 0;
  if (action === 'comment') return task.files.length > 0 && offered.includes('continue');
  if (action === 'answer') return task.state === 'needs_answer';
  return offered.includes(action) || (action === 'drop' && offered.includes('cancel'));
}

export async function actOnTask(
  app: App,
  action: TaskKey | 'open',
  open: OpenTask,
  report: Report,
): Promise<void> {
  const { id, state, question, run_id: runId } = open.task;
  const title = [...open.title, id];
  if (action !== 'open' && !fits(action, open.task, report)) {
    const others = TASK_KEYS.filter((key) => fits(key, open.task, report));
    const keys = others.map((key) => `${TASK_ACTIONS[key].keys[0]} ${key}`).join(', ');
    app.ui.notify('accent', `That does not fit this task.${keys && ` These do: ${keys}.`}`);
    return;
  }
  switch (action) {
    case 'open':
      if (state !== 'running' || runId === null) return taskScreen(app, open, report);
      await attach(app, { title, id: runId, canStop: false });
      return;
    case 'diff':
      return showDiff(app, title, filesOf(open));
    case 'comment':
      return commentOnLines(app, open);
    case 'continue':
      return askAndSendBack(app, open);
    case 'accept':
    case 'drop':
      return acceptOrDrop(app, open, action);
    case 'answer': {
      const text = await askAnswer(app, title, { question: question ?? '' });
      if (text === undefined) return;
      await answerTask({ ...app.scope, backlog: open.folder.id, task: id, text });
      return runAgain(app, open);
    }
    case 'retry':
      await requestOfTask(open.folder, { type: 'task_retried', task: id });
      return runAgain(app, open);
  }
}

/** A live backlog takes the task up by itself. */
async function runAgain(app: App, { title, folder, task }: OpenTask): Promise<void> {
  const backlog = readBacklog(folder);
  const again = `Task '${task.id}' is pending again.`;
  if (backlog.live) app.ui.notify('good', again);
  else if (!(await restartBacklog(app, title, backlog)))
    app.ui.notify('good', `${again} Press g to go on.`);
}

async function taskScreen(app: App, open: OpenTask, report: Report): Promise<void> {
  const { task } = open;
  const offered = TASK_KEYS.filter((key) => fits(key, task, report));
  const screen = pager<TaskKey | 'run' | 'back'>({
    title: [...open.title, task.id],
    head: (width) => [
      ...firstLines(wrapProse(task.title, width), 3).map((line) => paint('strong', line)),
      paint('faint', stateWords(task)),
      '',
    ],
    lines: (width) => taskLines(task, width),
    actions: {
      ...(task.run_id !== null && {
        run: {
          keys: ['enter'],
          hint: 'attempts',
          help: "Read its run's answers, output and checks",
        },
      }),
      ...Object.fromEntries(offered.map((key) => [key, TASK_ACTIONS[key]])),
      back: GO_BACK,
    },
  });
  for (;;) {
    const action = await app.ui.show(screen);
    if (action === 'back') return;
    if (action === 'run') await browseRun(app, task.run_id ?? '', { isTask: true });
    else await actOnTask(app, action, open, report);
    // Any other action changes the task, so this screen would be out of date.
    if (action !== 'run' && action !== 'diff' && action !== 'comment') return;
  }
}
