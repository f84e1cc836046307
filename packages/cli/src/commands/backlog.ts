import fs from 'node:fs';
import {
  findBacklog,
  listBacklogs,
  previewBacklog,
  readTaskText,
  retryTasks,
  TASK_STATES,
  type BacklogPreview,
  type TaskInput,
  type TaskPreview,
} from '@cli-router/backlog/internal';
import {
  counted,
  oneLine,
  resolvePath,
  routeName,
  TASK_FILE_OPTIONS,
} from '@cli-router/core/internal';
import { describeCommands } from '@cli-router/workflow/internal';
import { optionsOf } from '../args/option.js';
import type { Context, Outcome } from '../context.js';
import { BACKLOG_FLAGS } from '../declarations/options.js';
import { backlogRequest, runOrDetach } from '../run/backlog-in-terminal.js';

export async function backlog(context: Context<typeof BACKLOG_FLAGS>): Promise<Outcome> {
  const { options } = context;
  const [file = ''] = context.operands;
  const tasks = await tasksNamed(context, file);
  const request = {
    ...(await backlogRequest(context, tasks)),
    ...optionsOf(TASK_FILE_OPTIONS, options),
  };
  if (!options['dry-run'])
    return (await retryWhileLive(context, file)) ?? runOrDetach(context, request);

  const preview = await previewBacklog(request);
  context.report(preview.warnings);
  return { receipt: { ...preview }, lines: previewLines(preview) };
}

async function tasksNamed({ here }: Context, operand: string): Promise<TaskInput> {
  if (operand === '-') return { text: await readTaskText(process.stdin, 'stdin') };
  const file = resolvePath(operand, here);
  const isId = !fs.existsSync(file) && listBacklogs(here).some(({ id }) => id === operand);
  return isId ? { backlog: operand } : { file };
}

/** A router that has the backlog can take tasks back into its queue, and can change nothing else. */
async function retryWhileLive(
  { options, here }: Context<typeof BACKLOG_FLAGS>,
  operand: string,
): Promise<Outcome | undefined> {
  const given = Object.keys(BACKLOG_FLAGS).filter(
    (flag) => Reflect.get(options, flag) !== undefined,
  );
  if (!options.retry || given.some((flag) => !['retry', 'only', 'detach'].includes(flag)))
    return undefined;
  const live = findBacklog(here, operand);
  if (!live?.live) return undefined;
  const { backlog, tasks } = await retryTasks(live, options);
  if (!backlog.live) return undefined;
  const line =
    tasks.length === 0
      ? `Backlog ${backlog.id} is running, and has no task to try again.`
      : `Backlog ${backlog.id} is running, and will try again: ${tasks.join(', ')}`;
  return { receipt: { backlog_id: backlog.id, status: 'running', retried: tasks }, lines: [line] };
}

/** Each task that is not closed, with its id to type and its routes. */
function previewLines(preview: BacklogPreview): string[] {
  const { tasks, backlog_id } = preview;
  const counts = TASK_STATES.flatMap((state) => {
    const { length } = tasks.filter((task) => task.state === state);
    return length > 0 ? `${length} ${state}` : [];
  });
  return [
    ...tasks
      .filter(({ state }) => !['done', 'merged', 'skipped', 'dropped'].includes(state))
      .flatMap(taskLines),
    `${[counted(tasks.length, 'task'), counts.join(', ')].filter(Boolean).join(': ')}.`,
    ...(tasks.some(({ state }) => state === 'pending') ? describeCommands(preview) : []),
    ...(backlog_id === null ? [] : [`This would continue the backlog ${backlog_id}.`]),
  ];
}

function taskLines({ id, title, state, routes, waits_for }: TaskPreview): string[] {
  const stages = routes.map(({ stage_id, fallbacks, ...route }) => {
    const others =
      fallbacks.length > 0 ? ` (else ${fallbacks.map((other) => other.tool).join(', ')})` : '';
    return `${stage_id}: ${routeName(route)}${others}`;
  });
  const notes = [
    state !== 'pending' && state,
    waits_for.length > 0 && `after ${waits_for.join(', ')}`,
    ...stages,
  ];
  return [`${id}  ${title}`, `    ${oneLine(notes.filter(Boolean).join('; '), 400)}`];
}
