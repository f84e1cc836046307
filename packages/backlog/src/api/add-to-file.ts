import {
  displayPath,
  oneLine,
  RouterError,
  type Config,
  type Place,
} from '@cli-router/core/internal';
import { replaceFile } from '@cli-router/store/internal';
import { createRedaction } from '@cli-router/workflow/internal';
import { readingOf } from '../prepare/source.js';
import { findBacklog, readBacklog, taskFileOf, type Backlog } from '../records/catalog.js';
import { lockIfFree } from '../records/open-backlog.js';
import { readTaskFile } from '../tasks/file.js';
import { LONGEST_TITLE } from '../tasks/limits.js';
import { parseTasks } from '../tasks/parse.js';
import { headOfTask, type NewTask, type Task } from '../tasks/task.js';

export interface AddTaskOptions extends Place, NewTask {
  readonly config: Config;
  /** A backlog's id or task file. By default, the live or newest. */
  readonly backlog?: string | undefined;
}

/**
 * Writes a task at the end of a backlog's Markdown task file. That edit is not committed.
 * @throws {RouterError} if the file would not then hold its old tasks and this one; it is left as it was.
 */
export async function addTaskToFile(
  options: AddTaskOptions,
): Promise<{ backlog: Backlog; task: string }> {
  const backlog = findBacklog(options, options.backlog);
  const file = backlog && taskFileOf(backlog);
  if (!backlog || file === undefined)
    throw new RouterError('usage', 'There is no backlog with a task file to add the task to.');
  const name = displayPath(file, options.cwd);
  const redact = createRedaction(options.config, options.env);
  const reading = { ...readingOf(backlog.state), name, redact };
  const before = await readTaskFile(file, reading);

  for (const lines of before.pages ? [] : formsOf(options)) {
    const newline = before.text.includes('\r\n') ? '\r\n' : '\n';
    const text =
      before.text + [...(before.text.endsWith('\n') ? [] : ['']), ...lines, ''].join(newline);
    const after = await parseTasks(text, reading).catch((error: unknown) => {
      if (!(error instanceof RouterError)) throw error;
    });
    const task =
      after?.format === before.format ? onlyAddition(before.tasks, after.tasks) : undefined;
    if (!task) continue;
    replaceFile(file, text);
    await recordAddition(backlog, { ...task, title: redact(task.title) });
    return { backlog: readBacklog(backlog), task: task.id };
  }
  throw new RouterError(
    'usage',
    `The task cannot be added to ${name} as just one more task. Add it by hand.`,
  );
}

/** The task as an item of a checklist, and as a section at each usual level. */
function formsOf({ title, description = '', id, depends_on = [], ...hints }: NewTask): string[][] {
  const line = oneLine(title, LONGEST_TITLE);
  const { cli, model, effort, workflow } = hints;
  if ((id ?? hints.role) !== undefined)
    throw new RouterError('usage', 'A task in a file takes no id or role.');
  const body = [
    ...Object.entries({ cli, model, effort, workflow, depends_on: depends_on.join(', ') }).flatMap(
      ([key, value]) => (value ? `- ${key}: ${oneLine(value, LONGEST_TITLE)}` : []),
    ),
    ...(description.trim() ? ['', ...description.trim().split(/\r?\n/)] : []),
  ];
  return [
    [`- [ ] ${line}`, ...body.map((each) => each && `  ${each}`)],
    ...['##', '###', '#'].map((marks) => ['', `${marks} ${line}`, ...body]),
  ];
}

function onlyAddition(before: readonly Task[], after: readonly Task[]): Task | undefined {
  const [added, other] = after.slice(before.length);
  const isUnchanged = before.every(
    ({ id, fingerprint }, at) => after[at]?.id === id && after[at].fingerprint === fingerprint,
  );
  return isUnchanged && !other && added?.status === 'open' ? added : undefined;
}

/** Lets every view show the task at once. A router that has the backlog reads the file by itself. */
async function recordAddition(folder: Backlog, task: Task): Promise<void> {
  const backlog = await lockIfFree(folder);
  if (!backlog) return;
  try {
    const order = [...new Set([...backlog.state.order, task.id])];
    backlog.record({ type: 'tasks_read', changed: [headOfTask(task)], order });
  } finally {
    backlog.close();
  }
}
