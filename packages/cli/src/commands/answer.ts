import { answerTask, backlogReceipt } from '@cli-router/backlog/internal';
import type { Context, Outcome } from '../context.js';
import type { ANSWER_FLAGS } from '../declarations/backlog.js';
import { againCommand } from '../output/backlog-summary.js';
import { printLines } from '../output/print.js';

export async function answer(context: Context<typeof ANSWER_FLAGS>): Promise<Outcome> {
  const {
    here,
    options,
    operands: [name = '', text = ''],
  } = context;
  const { backlog, task } = await answerTask({
    ...here,
    config: await context.config(),
    task: name,
    text,
    backlog: options.backlog,
  });
  const receipt = backlogReceipt(backlog);
  const next = backlog.live
    ? `Backlog ${backlog.id} will take it up.`
    : `To go on: ${againCommand(receipt, here.cwd)}`;
  return {
    receipt: {
      backlog_id: backlog.id,
      live: backlog.live,
      task: receipt.tasks.find(({ id }) => id === task),
    },
    print: () => printLines([`Task ${task} has its answer. ${next}`]),
  };
}
