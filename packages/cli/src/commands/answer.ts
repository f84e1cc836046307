import { answerTask, backlogReceipt } from '@cli-router/backlog/internal';
import { commandFor, commandLine, reportOnBacklog } from '@cli-router/report/internal';
import type { Context, Outcome } from '../context.js';
import type { TASK_FLAGS } from '../declarations/options.js';

export async function answer(context: Context<typeof TASK_FLAGS>): Promise<Outcome> {
  const { here, options } = context;
  const [name = '', text = ''] = context.operands;
  const { backlog, task } = await answerTask({
    ...here,
    config: await context.config(),
    task: name,
    text,
    backlog: options.backlog,
  });
  const answered = backlogReceipt(backlog).tasks.find(({ id }) => id === task);
  const command = commandFor('resume', await reportOnBacklog(backlog, { brief: true }));
  const next = command
    ? `To go on: ${commandLine(command)}`
    : `Backlog ${backlog.id} will take it up.`;
  return {
    receipt: { backlog_id: backlog.id, live: backlog.live, task: answered },
    lines: [`Task ${task} has its answer. ${next}`],
  };
}
