import type { BacklogFolder } from '@cli-router/backlog/internal';
import {
  backlogReader,
  changeWords,
  headline,
  liveLines,
  type BacklogSnapshot,
  type LineComment,
  type Report,
  type ReportTask,
} from '@cli-router/report/internal';
import type { App } from '../app.js';
import { firstLines, fit, paint, wrapProse } from '../text/layout.js';
import { Polled } from '../ui/polled.js';
import type { KeyHelp } from '../ui/screen.js';
import { chooseAction, tickMark, type Row } from '../widgets/menu.js';
import { discard, mergeTicked, restartBacklog, stop } from './backlog-actions.js';
import { askAndAdd } from './review-actions.js';
import { actOnTask, fits, TASK_ACTIONS } from './task-actions.js';
import { stateCell, taskLines } from './task-lines.js';

const MOST_LIVE_LINES = 4;

const ACTIONS = {
  open: { keys: ['enter'], hint: 'open', help: 'Read all about the task, or watch it run' },
  ...TASK_ACTIONS,
  tick: { keys: ['space'], hint: 'tick', help: 'Tick or untick a task that landed' },
  merge: { keys: ['m'], hint: 'merge', help: 'Merge the ticked tasks into your branch' },
  stop: { keys: ['s'], hint: 'stop', help: 'Stop the backlog' },
  go: { keys: ['g'], hint: 'go on', help: 'Go on with a backlog that has stopped' },
  add: { keys: ['t'], help: 'Add a task to its file' },
  discard: { keys: ['x'], help: 'Discard its branches and worktrees' },
} satisfies Record<string, KeyHelp>;

/** Lists a backlog's tasks as they stand, be it live or not. Leaving never stops it. */
export async function backlogScreen(app: App, folder: BacklogFolder): Promise<void> {
  const { ui } = app;
  const read = backlogReader(folder);
  const polled = new Polled(ui, await read(), read);
  const comments = new Map<string, LineComment[]>();
  const unticked = new Set<string>();
  const isTicked = ({ id, state }: ReportTask): boolean => state === 'landed' && !unticked.has(id);
  const title = ['Backlog', polled.value.report.name];
  let selected = firstToSee(polled.value.report);
  for (;;) {
    let made: { report: Report; rows: Row[] } | undefined;
    const rows = (): Row[] => {
      const { report } = polled.value;
      if (made?.report !== report)
        made = { report, rows: report.tasks.map((task) => rowOf(task, isTicked)) };
      return made.rows;
    };
    const choice = await polled.during(() =>
      chooseAction(ui, {
        title,
        head: (width) => headLines(polled.value, width),
        rows,
        empty: 'It has no tasks yet.',
        selected,
        actions: ACTIONS,
        suits: (action, id) => suits(action, polled.value.report, id),
      }),
    );
    if (!choice) return;
    const { action, id } = choice;
    const snapshot = polled.value;
    const task = snapshot.report.tasks.find((each) => each.id === id);
    selected = id;
    await ui.attempt(async () => {
      if (action === 'merge') await mergeTicked(app, title, snapshot, isTicked);
      else if (action === 'stop') await stop(app, title, snapshot.backlog);
      else if (action === 'go') await restartBacklog(app, title, snapshot.backlog);
      else if (action === 'discard') await discard(app, title, snapshot.backlog);
      else if (action === 'add') await askAndAdd(app, title, folder);
      else if (!task) return;
      else if (action !== 'tick')
        await actOnTask(app, action, { title, folder, task, comments }, snapshot.report);
      else if (task.state !== 'landed')
        ui.notify('accent', 'Only a task that landed can be merged.');
      else if (!unticked.delete(task.id)) unticked.add(task.id);
    });
  }
}

function firstToSee({ tasks }: Report): string | undefined {
  const wanted = ['held', 'needs_answer', 'running', 'failed', 'landed', 'pending'];
  return wanted.flatMap((state) => tasks.find((task) => task.state === state) ?? [])[0]?.id;
}

function suits(action: keyof typeof ACTIONS, report: Report, id: string | undefined): boolean {
  const { counts, live, tasks } = report;
  const task = tasks.find((each) => each.id === id);
  if (action === 'open' || action === 'add') return true;
  if (action === 'tick') return task?.state === 'landed';
  if (action === 'merge') return Boolean(counts.landed);
  if (action === 'stop') return live;
  if (action === 'go' || action === 'discard') return !live;
  return task !== undefined && fits(action, task, report);
}

function rowOf(task: ReportTask, isTicked: (task: ReportTask) => boolean): Row {
  return {
    id: task.id,
    cells: [
      task.state === 'landed' ? tickMark(isTicked(task)) : ' ',
      stateCell(task),
      task.title,
      { text: changeWords(task.files) ?? '', tone: 'faint' },
    ],
    detail: (width) => taskLines(task, width),
  };
}

function headLines({ report, live }: BacklogSnapshot, width: number): string[] {
  const stopped = [report.stopped, report.stop_cause].filter(Boolean).join('\n');
  const lines = live
    ? liveLines(live).map((line) => paint('accent', fit(`● ${line}`, width)))
    : wrapProse(stopped, width).flatMap((line) => (line ? paint('warning', line) : []));
  return [
    ...wrapProse(headline(report), width).map((line) => paint('strong', line)),
    ...firstLines(lines, MOST_LIVE_LINES),
    '',
  ];
}
