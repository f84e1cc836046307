// What the review page can do, in the terminal: comment, send back, accept, drop and add.
import { sendBack } from '@cli-router/background/internal';
import {
  acceptTask,
  addTaskToFile,
  discardTask,
  readBacklog,
  type BacklogFolder,
  type TaskOptions,
} from '@cli-router/backlog/internal';
import {
  decisionWords,
  numberedLines,
  remarkFrom,
  taskInDetail,
  type ChangedFile,
  type LineComment,
  type ReportTask,
} from '@cli-router/report/internal';
import type { App } from '../app.js';
import { labelled } from '../text/layout.js';
import { askText } from '../widgets/editor.js';
import { pick } from '../widgets/menu.js';
import { askLine, askYesOrNo } from '../widgets/questions.js';
import { waitOn } from '../widgets/wait.js';
import { taskLines } from './task-lines.js';

export interface OpenTask {
  readonly title: readonly string[];
  readonly folder: BacklogFolder;
  readonly task: ReportTask;
  /** By a task's id, the comments on its lines that have not been sent. */
  readonly comments: Map<string, LineComment[]>;
}

export function filesOf({ folder, task }: OpenTask): readonly ChangedFile[] {
  return taskInDetail(readBacklog(folder), task.id)?.files ?? [];
}

/** Takes comments on the changed lines, one after another, until Esc. */
export async function commentOnLines({ ui }: App, open: OpenTask): Promise<void> {
  const { task, comments } = open;
  const title = [...open.title, task.id, 'Comment'];
  const lines = filesOf(open).flatMap(({ path, diff = [] }) =>
    numberedLines(diff).flatMap(({ text, before, after }) => {
      const line = after ?? before;
      const isChanged = line !== undefined && !text.startsWith(' ');
      return isChanged ? { path, line, removed: after === undefined, code: text.slice(1) } : [];
    }),
  );
  const rows = lines.map(({ path, line, removed, code }, at) => ({
    id: String(at),
    cells: [
      { text: `${path}:${line}`, tone: 'faint' },
      { text: (removed ? '-' : '+') + code, tone: removed ? 'bad' : 'good' },
    ] as const,
  }));
  const intro = 'Choose a line. Back in the list, c sends all of your comments together.';
  let selected: string | undefined;
  while (
    (selected = await pick(ui, { title, intro, rows, selected, empty: 'It changed no line.' }))
  ) {
    const line = lines[Number(selected)];
    if (!line) return;
    const text = await askLine(ui, {
      title,
      label: `${line.path}:${line.line}  ${line.code.trim()}`,
      verb: 'keep',
      refuse: (typed) => (typed.trim() ? undefined : 'Type a comment, or press Esc.'),
    });
    if (text !== undefined)
      comments.set(task.id, [...(comments.get(task.id) ?? []), { ...line, text }]);
  }
}

/** A refusal comes back here, with the words kept. */
export async function askAndSendBack(app: App, open: OpenTask): Promise<void> {
  const { ui, routerFile } = app;
  const { task } = open;
  const title = [...open.title, task.id, 'Continue'];
  const comments = open.comments.get(task.id) ?? [];
  const listed = comments.map(({ path, line, text }) => `${path}:${line} ${text}`);
  const send = async (text: string): Promise<true> => {
    const options = { ...taskOptions(app, open), text: remarkFrom(text, comments) };
    await waitOn(ui, { title, text: 'Sending…' }, sendBack(options, { routerFile }));
    return true;
  };
  for (let text: string | undefined; ;) {
    const typed = await askText(ui, {
      title,
      kind: 'message',
      verb: 'send',
      head: (width) => [
        ...labelled('task', [task.title], width),
        ...labelled('comments', listed, width),
      ],
      label: 'What should the agent change?',
      text,
      refuse: (words) => (words.trim() || comments.length > 0 ? undefined : 'Say something first.'),
    });
    if (typed === undefined) return;
    if (await ui.attempt(() => send(typed))) break;
    text = typed;
  }
  open.comments.delete(task.id);
  ui.notify('good', `Task '${task.id}' has your words.`);
}

export async function askAndAdd(
  { ui, scope }: App,
  from: readonly string[],
  folder: BacklogFolder,
): Promise<void> {
  const text = await askText(ui, {
    title: [...from, 'Add a task'],
    kind: 'message',
    verb: 'add',
    label: 'Its title, and any details on further lines',
    refuse: (typed) => (typed.trim() ? undefined : 'Type a title first.'),
  });
  if (text === undefined) return;
  const [title = '', ...details] = text.trim().split('\n');
  const { task } = await addTaskToFile({
    ...scope,
    backlog: folder.id,
    title,
    description: details.join('\n'),
  });
  ui.notify('good', `Task '${task}' is in the task file.`);
}

const DECISIONS = {
  accept: { name: 'Accept', done: 'accepted', act: acceptTask },
  drop: { name: 'Drop', done: 'dropped', act: discardTask },
};

export async function acceptOrDrop(
  app: App,
  open: OpenTask,
  action: keyof typeof DECISIONS,
): Promise<void> {
  const { ui, signal } = app;
  const { task } = open;
  const { name, done, act } = DECISIONS[action];
  const toAccept =
    task.state === 'held' ? 'Accept it as it is?' : 'Take the version that had landed?';
  const question = action === 'accept' ? toAccept : 'Drop this task?';
  const title = [...open.title, task.id, name];
  const lines = (width: number): string[] => [
    ...labelled('task', [task.title], width),
    ...taskLines(task, width),
  ];
  if (!(await askYesOrNo(ui, { title, lines, question }))) return;
  const acting = act({ ...taskOptions(app, open), signal });
  const outcome = await waitOn(ui, { title, text: 'Checking the branch…' }, acting);
  const { tone, text } = decisionWords(`Task '${task.id}' is ${done}.`, outcome);
  ui.notify(tone === 'good' ? 'good' : 'warning', text);
}

function taskOptions({ scope }: App, { folder, task }: OpenTask): TaskOptions {
  return { ...scope, backlog: folder.id, task: task.id };
}
