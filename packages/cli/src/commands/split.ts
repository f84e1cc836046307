import { splitGoal, type SplitReceipt } from '@cli-router/backlog/internal';
import {
  counted,
  displayPath,
  dollarsOf,
  resolvePath,
  RouterError,
} from '@cli-router/core/internal';
import { commandLine } from '@cli-router/report/internal';
import type { Context, Outcome } from '../context.js';
import type { SPLIT_FLAGS } from '../declarations/options.js';
import { printError, printLines } from '../output/print.js';
import { backlogRequest, runOrDetach } from '../run/backlog-in-terminal.js';
import { requirePrompt } from '../run/prompt-file.js';
import { runInTerminal } from '../run/run-in-terminal.js';

export async function split(context: Context<typeof SPLIT_FLAGS>): Promise<Outcome> {
  const { options, here } = context;
  if (options.detach && !options.run)
    throw new RouterError('usage', '--detach is for the backlog, and so needs --run.');
  const goal = await requirePrompt(context, context.operands[0], 'Add user accounts', 'goal');
  const file = resolvePath(options.output ?? 'TASKS.md', here);
  const request = await backlogRequest(context, { file });
  const { route, fallback, waitForResetSeconds, strict, noSandbox, budget } = request;
  const settings = { route, fallback, waitForResetSeconds, strict, noSandbox };
  const planning = {
    ...settings,
    budget: dollarsOf(budget),
    goal,
    output: file,
    force: options.force,
  };
  const receipt = (await runInTerminal(context, (host) => splitGoal({ ...host, ...planning })))
    .receipt as Outcome['receipt'] & SplitReceipt;
  if (receipt.task_file === null) return { receipt, print: () => printError(receipt.error ?? '') };

  const name = displayPath(file, here.cwd);
  const lines = [
    `Wrote ${counted(receipt.tasks.length, 'task')} to ${name}:`,
    ...receipt.tasks.map(({ id, title }) => `  ${id}  ${title}`),
  ];
  if (!options.run) {
    const next = `Read it over, then: ${commandLine(['cli-router', 'backlog', name])}`;
    return { receipt, lines: [...lines, next] };
  }
  if (!options.quiet) printLines(lines, 'stderr');
  // An amount for each day stays whole, since the backlog keeps it for every later day.
  const spent = receipt.usage.cost_usd ?? 0;
  const left = typeof budget === 'number' ? Math.max(budget - spent, 0) : budget;
  return runOrDetach(context, { ...request, budget: left });
}
