// `accept`, and `continue` and `discard` where they name a task.
import {
  acceptTask,
  continueTask,
  discardTask,
  findTask,
  tellTask,
  type TaskOptions,
  type TaskOutcome,
} from '@cli-router/backlog/internal';
import { oneLine, RouterError, shortCommit } from '@cli-router/core/internal';
import type { Context, Outcome } from '../context.js';
import type { CONTINUE_FLAGS, DISCARD_OPTIONS, TASK_FLAGS } from '../declarations/options.js';
import { agrees, canAsk, declined } from '../output/confirm.js';
import { printLines } from '../output/print.js';
import { withSignals } from '../run/signals.js';

export async function accept(context: Context<typeof TASK_FLAGS>): Promise<Outcome> {
  const options = await taskOptions(context);
  const results: TaskOutcome[] = [];
  const tasks = context.operands.flatMap((task) => task ?? []);
  // A mistyped id is refused before any task is taken.
  for (const task of tasks) findTask({ ...options, task });
  for (const task of tasks) {
    const result = await withSignals((signal) => acceptTask({ ...options, task, signal }));
    const { id = task, state, commit } = result.task ?? {};
    const line =
      state === 'landed'
        ? `Task ${id} has landed as ${shortCommit(commit ?? '')}.`
        : `Task ${id} is ${state ?? 'gone'}.`;
    if (!context.options.json) printLines([line, ...takenOffLines(result)]);
    results.push(result);
  }
  const receipt = { ...results.at(-1), tasks: results.map(({ task }) => task) };
  return { receipt };
}

export async function drop(context: Context<typeof DISCARD_OPTIONS>): Promise<Outcome> {
  const options = await taskOptions(context);
  const { backlog, task } = findTask(options);
  const { id, title } = task.head;
  if (!context.options.yes && backlog.state.landed.includes(id) && task.progress !== 'merged') {
    if (!canAsk())
      throw new RouterError('usage', `To take task '${id}' off its branch unasked, add --yes.`);
    if (!(await agrees(`Take '${oneLine(title, 100)}' off the branch?`)))
      return declined('Nothing was dropped.');
  }
  const result = await withSignals((signal) =>
    discardTask({ ...options, backlog: backlog.id, signal }),
  );
  const { dropped_commit, old_tip } = result;
  const lines = [
    `Task ${id} is dropped. It does not run again until you continue it or change it.`,
    dropped_commit === null ? [] : `Its work is kept as ${shortCommit(dropped_commit)}.`,
    old_tip === null ? [] : `The branch was at ${shortCommit(old_tip)}, which is kept too.`,
    takenOffLines(result),
  ].flat();
  return { receipt: { ...result }, lines };
}

export async function sendBack(
  context: Context<typeof CONTINUE_FLAGS>,
  task: string,
  text: string,
): Promise<Outcome> {
  const { backlogInTerminal } = await import('../run/backlog-in-terminal.js');
  const { runSettings } = await import('../run/run-in-terminal.js');
  const options = { ...(await taskOptions(context)), ...runSettings(context.options), task, text };
  if (!context.options.detach) {
    if (findTask(options).backlog.live && !context.options.quiet)
      printLines(
        [`waiting for task ${oneLine(task, 100)}; Ctrl+C leaves it to its backlog`],
        'stderr',
      );
    return backlogInTerminal(context, (host) => continueTask({ ...options, ...host }));
  }
  const told = await tellTask(options);
  const { id, live } = told.backlog;
  if (live) {
    const line = `Task ${told.task} has your words. Backlog ${id} will take it up.`;
    const receipt = { backlog_id: id, task_id: told.task, status: 'running' } as const;
    return { receipt, lines: [line] };
  }
  const { runDetached } = await import('../background/run-detached.js');
  return runDetached(context, {
    type: 'backlog',
    options: { ...options, tasks: { backlog: id }, alone: true },
  });
}

async function taskOptions(context: Context<typeof TASK_FLAGS>): Promise<TaskOptions> {
  const [task = ''] = context.operands;
  const { backlog } = context.options;
  return { ...(await context.scope()), task, backlog };
}

function takenOffLines({ taken_off, live, backlog_id }: TaskOutcome): string[] {
  if (taken_off.length === 0) return [];
  return [
    'These tasks no longer fit, and are off the branch:',
    ...taken_off.map(
      ({ task, reason }) => `  ${task}: ${oneLine(reason.split(' It printed:', 1).join(), 200)}`,
    ),
    live ? 'The backlog does them again.' : `To do them again: cli-router backlog ${backlog_id}`,
  ];
}
