import path from 'node:path';
import {
  discardWork,
  previewDiscard,
  stopBacklog,
  taskFileOf,
  type Backlog,
  type Discarded,
} from '@cli-router/backlog/internal';
import { counted, RouterError, shortCommit } from '@cli-router/core/internal';
import type { Report, ReportTask } from '@cli-router/report/internal';
import type { App } from '../app.js';
import { fit, table, wrap } from '../text/layout.js';
import { pick } from '../widgets/menu.js';
import { showText } from '../widgets/pager.js';
import { askYesOrNo } from '../widgets/questions.js';
import { waitOn } from '../widgets/wait.js';
import { askAndMerge } from '../work/merge.js';
import { startBacklog } from './start.js';
import { stateCell } from './task-lines.js';

export async function mergeTicked(
  app: App,
  title: readonly string[],
  { backlog, report }: { readonly backlog: Backlog; readonly report: Report },
  isTicked: (task: ReportTask) => boolean,
): Promise<void> {
  const ticked = report.tasks.filter(isTicked);
  if (ticked.length === 0) {
    const why = report.counts.landed
      ? 'Tick a task, with Space.'
      : 'No task is waiting to be merged.';
    app.ui.notify('accent', why);
    return;
  }
  // Naming them keeps out a task that lands during the question.
  const isAll = !backlog.live && ticked.length === report.counts.landed;
  const rows = ticked.map((task) => [stateCell(task), task.title]);
  await askAndMerge(
    app,
    {
      title: [...title, 'Merge'],
      lines: (width) => rows.map(table(rows, width)),
      question: `Merge ${counted(ticked.length, 'task')} into your branch?`,
    },
    { id: backlog.id, only: isAll ? undefined : ticked.map(({ id }) => id) },
  );
}

export async function stop({ ui }: App, title: readonly string[], backlog: Backlog): Promise<void> {
  if (!backlog.live) {
    ui.notify('accent', 'It is not running.');
    return;
  }
  const how = await pick(ui, {
    title: [...title, 'Stop'],
    rows: [
      {
        id: 'after',
        cells: ['After the running tasks', { text: 'No other task starts', tone: 'faint' }],
      },
      {
        id: 'now',
        cells: ['Now', { text: 'Ends the agents; their tasks can be resumed', tone: 'faint' }],
      },
    ],
  });
  if (how !== undefined) await stopBacklog(backlog, { afterTask: how === 'after', wait: false });
}

/** Starts a stopped backlog again, if the user agrees. Returns whether they did. */
export async function restartBacklog(
  app: App,
  title: readonly string[],
  backlog: Backlog,
): Promise<boolean> {
  const { source, session: last, cwd } = backlog.state;
  const file = taskFileOf(backlog);
  if (backlog.live) throw new RouterError('busy', 'It is running already.');
  if (source.kind !== 'file' || file === undefined) {
    const command = source.kind === 'feed' ? 'cli-router serve' : 'cli-router backlog -';
    throw new RouterError('usage', `Its tasks are in no file. To go on with them: ${command}`);
  }
  // The backlog keeps its other options by itself.
  const started = await startBacklog(app, title, {
    tag: source.tag,
    group: source.group,
    only: last?.limits.only,
    budget: last?.settings?.budget ?? last?.limits.budget,
    tasks: { file },
    cwd: path.resolve(backlog.top, cwd),
  });
  return started !== undefined;
}

export async function discard(
  { ui, scope, signal }: App,
  from: readonly string[],
  { id }: Backlog,
): Promise<void> {
  const title = [...from, 'Discard'];
  const options = { ...scope, id, signal };
  const { branches, worktrees } = await previewDiscard(options);
  if (branches.length + worktrees.length === 0) {
    ui.notify('accent', 'Nothing of it is left.');
    return;
  }
  const lost = branches.flatMap(({ unmerged }) => unmerged.map((commit) => commit.title));
  const isWanted = await askYesOrNo(ui, {
    title,
    lines: (width) => [
      `${counted(lost.length, 'commit')} not merged`,
      ...lost.map((text) => `  ${fit(text, width - 2)}`),
    ],
    question: 'Remove its branches and worktrees?',
  });
  if (!isWanted) return;
  const result = await waitOn(ui, { title, text: 'Removing…' }, discardWork(options));
  const lines = (width: number): string[] => wrap(recoveryCommands(result), width);
  await showText(ui, { title, lines, closesOnEnter: true });
}

function recoveryCommands({ branches, saved }: Discarded): string {
  return [
    'Removed. To have the work back:',
    '',
    ...branches.map(({ name, tip }) => `git branch ${name} ${shortCommit(tip)}`),
    ...saved.map(
      ({ commit }) => `git branch unfinished-${shortCommit(commit)} ${shortCommit(commit)}`,
    ),
  ].join('\n');
}
