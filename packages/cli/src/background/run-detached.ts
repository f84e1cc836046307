import { detach, waitForBaseline, type Start } from '@cli-router/background/internal';
import { readBacklog } from '@cli-router/backlog/internal';
import { RouterError } from '@cli-router/core/internal';
import { describeCommands } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { TERMINAL_OPTIONS } from '../declarations/options.js';
import { printLines, printWarning } from '../output/print.js';
import { openEventLog } from '../run/displays.js';
import { identityOf } from './scope.js';

/** What `--detach` does. The id alone goes to stdout, for `id=$(cli-router run --detach …)`. */
export async function runDetached(
  { options, here }: Context<Pick<typeof TERMINAL_OPTIONS, 'events'>>,
  start: Start,
): Promise<Outcome> {
  if (options.events === '-') {
    throw new RouterError('usage', 'With --detach there is no stdout. Send the events to a file.');
  }
  const warnings: string[] = [];
  const work = await detach(start, {
    eventsFile:
      options.events === undefined
        ? undefined
        : openEventLog(options.events, here, printWarning).file,
    onWarning: (message) => {
      warnings.push(message);
      printWarning(message);
    },
  });
  // A task that is sent back is on a backlog that has been seen to work.
  const isNight = start.type === 'backlog' && !start.options.alone;
  const ended = isNight && work.kind === 'backlog' ? await waitForBaseline(work) : undefined;
  if (ended && ended.exit_code !== 0) {
    const { printBacklogSummary } = await import('../output/backlog-summary.js');
    return { receipt: { ...ended }, print: () => printBacklogSummary(ended, here, 'stderr') };
  }
  const print = (): void => {
    printLines([work.id]);
    const commands = work.kind === 'backlog' ? readBacklog(work).state.commands : undefined;
    if (commands && !options.quiet) printLines(describeCommands(commands), 'stderr');
    const hint = 'It goes on in the background. Next: cli-router status, logs -f, wait or stop';
    if (!options.quiet) printLines([hint], 'stderr');
  };
  return { receipt: { ...identityOf(work), status: 'running', pid: work.pid, warnings }, print };
}
