import path from 'node:path';
import {
  backlogReceipt,
  findTaskFiles,
  listBacklogs,
  taskFileOf,
  type Backlog,
  type FoundTaskFile,
} from '@cli-router/backlog/internal';
import { counted, resolvePath } from '@cli-router/core/internal';
import { backlogName, tally, tallyWords } from '@cli-router/report/internal';
import type { App } from '../app.js';
import { backlogScreen } from '../backlog/screen.js';
import { startBacklog } from '../backlog/start.js';
import { chooseAction, type Row } from '../widgets/menu.js';
import { askLine } from '../widgets/questions.js';

const TITLE = ['Backlog'];

interface Entry extends Row {
  readonly open: () => Promise<unknown>;
}

/** Lists the backlogs that there are, and the task files from which one could start. */
export async function backlogsScreen(app: App): Promise<void> {
  const { ui, place } = app;
  let selected: string | undefined;
  for (;;) {
    const backlogs = listBacklogs(place);
    const files = (await findTaskFiles(place)).filter(
      ({ file }) => !backlogs.some((backlog) => taskFileOf(backlog) === file),
    );
    const entries: Entry[] = [
      ...backlogs.map((backlog) => backlogEntry(app, backlog)),
      ...files.map((found) => fileEntry(app, found)),
      {
        id: '',
        cells: ['Another file…', { text: 'Name a task file', tone: 'faint' }],
        open: () => askForFile(app),
      },
    ];
    const choice = await chooseAction(ui, {
      title: TITLE,
      intro: 'A backlog runs the workflow once for each open task of a file.',
      rows: entries,
      selected,
      actions: {
        open: { keys: ['enter'], hint: 'open', help: 'Open it, or choose tasks to start' },
      },
    });
    if (!choice) return;
    selected = choice.id;
    await ui.attempt(() => entries.find(({ id }) => id === choice.id)?.open());
  }
}

/** Such as `1 to answer, 2 to merge`. */
export function tallyOf(backlog: Backlog): string {
  return tallyWords(tally(backlogReceipt(backlog).tasks.map(({ state }) => state)));
}

function backlogEntry(app: App, backlog: Backlog): Entry {
  return {
    id: backlog.id,
    cells: [
      backlogName(backlog),
      { text: tallyOf(backlog), tone: backlog.live ? 'accent' : undefined },
    ],
    open: () => backlogScreen(app, backlog),
  };
}

function fileEntry(app: App, { file, open }: FoundTaskFile): Entry {
  return {
    id: file,
    cells: [app.shorten(file), { text: counted(open, 'open task'), tone: 'faint' }],
    open: () => start(app, file),
  };
}

/** Returns whether it was started. */
async function start(app: App, file: string): Promise<boolean> {
  const title = [...TITLE, path.basename(file)];
  const { place, workflowName: workflow } = app;
  const folder = await startBacklog(app, title, { tasks: { file }, cwd: place.cwd, workflow });
  if (folder) await backlogScreen(app, folder);
  return folder !== undefined;
}

/** A file that is refused comes back here, with its name kept. */
async function askForFile(app: App): Promise<void> {
  const { ui, place } = app;
  for (let text: string | undefined; ;) {
    text = await askLine(ui, {
      title: TITLE,
      label: "The task file's path",
      text,
      refuse: (typed) => (typed.trim() ? undefined : 'Type the path of a file.'),
    });
    if (text === undefined) return;
    const file = resolvePath(text.trim(), place);
    if (await ui.attempt(() => start(app, file))) return;
  }
}
