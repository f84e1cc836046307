import { readBacklog, requestOfTask, type BacklogFolder } from '@cli-router/backlog/internal';
import { stateWords, type ReportTask } from '@cli-router/report/internal';
import { attach } from '../run/attach.js';
import { browseRun } from '../screens/run-details.js';
import type { Session } from '../session.js';
import { firstLines, wrapProse } from '../text/layout.js';
import { paint } from '../text/style.js';
import type { KeyHelp } from '../ui/screen.js';
import { GO_BACK, pager } from '../widgets/pager.js';
import { askAnswer } from '../work/answer.js';
import { showDiff } from '../work/diff-screen.js';
import { goOn } from './backlog-actions.js';
import { taskLines } from './task-lines.js';

export const TASK_ACTIONS = {
  diff: { keys: ['d'], hint: 'diff', help: "Read the task's change" },
  answer: { keys: ['a'], hint: 'answer', help: "Answer the task's question" },
  retry: { keys: ['r'], hint: 'retry', help: 'Do a task that did not land again, from the start' },
} satisfies Record<string, KeyHelp>;

export interface OpenTask {
  readonly title: readonly string[];
  readonly folder: BacklogFolder;
  readonly task: ReportTask;
}

const RETRIABLE: readonly ReportTask['state'][] = ['failed', 'no_change', 'needs_answer'];

export async function actOnTask(
  session: Session,
  action: keyof typeof TASK_ACTIONS | 'open',
  open: OpenTask,
): Promise<void> {
  const { id, state, question, run_id: runId, files } = open.task;
  const title = [...open.title, id];
  const refuse = (text: string): void => session.ui.notify('accent', text);
  switch (action) {
    case 'open':
      if (state !== 'running' || runId === null) return taskScreen(session, open);
      await attach(session, { title, id: runId, canStop: false });
      return;
    case 'diff':
      if (runId === null) {
        refuse('This task has not run.');
        return;
      }
      return showDiff(session, title, { runId, only: files });
    case 'answer': {
      if (state !== 'needs_answer') {
        refuse('This task has asked no question.');
        return;
      }
      const text = await askAnswer(session, title, { question: question ?? '' });
      if (text === undefined) return;
      await requestOfTask(open.folder, { type: 'task_answered', task: id, text });
      return runAgain(session, open);
    }
    case 'retry':
      if (!RETRIABLE.includes(state)) {
        refuse('Only a task that ran and did not land can be retried.');
        return;
      }
      await requestOfTask(open.folder, { type: 'task_retried', task: id });
      return runAgain(session, open);
  }
}

/** A live backlog takes the task up by itself. */
async function runAgain(session: Session, { title, folder, task }: OpenTask): Promise<void> {
  const backlog = readBacklog(folder);
  const again = `Task '${task.id}' is pending again.`;
  if (backlog.live) session.ui.notify('good', again);
  else if (!(await goOn(session, title, backlog)))
    session.ui.notify('good', `${again} Press g to go on.`);
}

async function taskScreen(session: Session, open: OpenTask): Promise<void> {
  const { task } = open;
  const screen = pager({
    title: [...open.title, task.id],
    head: (width) => [
      ...firstLines(wrapProse(task.title, width), 3).map((line) => paint('strong', line)),
      paint('faint', stateWords(task)),
      '',
    ],
    lines: (width) => taskLines(task, width),
    actions: {
      ...(task.run_id !== null && {
        diff: TASK_ACTIONS.diff,
        run: {
          keys: ['enter'],
          hint: 'attempts',
          help: "Read its run's answers, output and checks",
        },
      }),
      ...(task.state === 'needs_answer' && { answer: TASK_ACTIONS.answer }),
      ...(RETRIABLE.includes(task.state) && { retry: TASK_ACTIONS.retry }),
      back: GO_BACK,
    },
  });
  for (;;) {
    const action = await session.ui.show(screen);
    if (action === 'back') return;
    if (action === 'answer' || action === 'retry') return actOnTask(session, action, open);
    if (action === 'diff') await actOnTask(session, action, open);
    else await browseRun(session, task.run_id ?? '', { isTask: true });
  }
}
