import fs from 'node:fs';
import {
  findBacklog,
  listBacklogs,
  previewBacklog,
  retryTasks,
  readTaskText,
  type TaskInput,
} from '@cli-router/backlog/internal';
import { resolvePath, TASK_FILE_OPTIONS } from '@cli-router/core/internal';
import { optionsOf } from '../args/option.js';
import type { Context, Outcome } from '../context.js';
import { BACKLOG_FLAGS } from '../declarations/options.js';
import { printPreview } from '../output/backlog-preview.js';
import { printLines } from '../output/print.js';
import { backlogRequest, runOrDetach } from '../run/backlog-in-terminal.js';

export async function backlog(context: Context<typeof BACKLOG_FLAGS>): Promise<Outcome> {
  const {
    options,
    operands: [file = ''],
  } = context;
  const tasks = await tasksNamed(context, file);
  const request = {
    ...(await backlogRequest(context, tasks)),
    ...optionsOf(TASK_FILE_OPTIONS, options),
  };
  if (!options['dry-run'])
    return (await retryWhileLive(context, file)) ?? runOrDetach(context, request);

  const preview = await previewBacklog(request);
  context.report(preview.warnings);
  return { receipt: { ...preview }, print: () => printPreview(preview) };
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
  return {
    receipt: { backlog_id: backlog.id, status: 'running', retried: tasks },
    print: () => printLines([line]),
  };
}
