import fs from 'node:fs';
import { ROUTE_OPTIONS, RUN_SETTINGS, type ValuesOf } from '@cli-router/core/internal';
import { recordOf, reportOnRun } from '@cli-router/report/internal';
import type { Host, Receipt, RunSettings } from '@cli-router/workflow/internal';
import { optionsOf, type GlobalOptions } from '../args/option.js';
import type { Context, Outcome } from '../context.js';
import type { RUN_OPTIONS, SETTING_OPTIONS } from '../declarations/options.js';
import { canAsk } from '../output/confirm.js';
import { printSummary } from '../output/summary.js';
import { openDisplays } from './displays.js';
import { withSignals } from './signals.js';

export function runSettings(
  options: GlobalOptions & ValuesOf<typeof SETTING_OPTIONS>,
): RunSettings {
  const route = optionsOf(ROUTE_OPTIONS, options);
  return { ...optionsOf(RUN_SETTINGS, options), route, strict: options.strict };
}

/** Joins a run to the terminal: signals, progress, approvals, events and the summary. */
export async function runInTerminal(
  context: Context<Pick<typeof RUN_OPTIONS, 'events' | 'plan' | 'prompt-file'>>,
  run: (host: Host) => Promise<Receipt>,
  print = (receipt: Receipt): void | Promise<void> => printEnding(receipt, context),
): Promise<Outcome> {
  const { options } = context;
  const scope = await context.scope();
  const { progress, events, onWarning } = openDisplays(context);
  const onApproval: Host['onApproval'] = async (request) => {
    const { askApproval } = await import('./questions.js');
    return progress ? progress.suspend(() => askApproval(request)) : askApproval(request);
  };
  const onQuestion: Host['onQuestion'] = async (request) => {
    const { askQuestion } = await import('./questions.js');
    return progress ? progress.suspend(() => askQuestion(request)) : askQuestion(request);
  };
  const receipt = await withSignals((signal, secondSignal) =>
    run({
      ...scope,
      signal,
      secondSignal,
      onWarning,
      onEvent: (event) => {
        events?.write(event);
        progress?.event(event);
      },
      onActivity: (activity) => progress?.activity(activity),
      ...(canAsk() && { onApproval, onQuestion }),
      inheritStdin: options.plan !== '-' && options['prompt-file'] !== '-',
      ownFiles: [events?.file, redirectedTo(1), redirectedTo(2)].filter(
        (file) => file !== undefined,
      ),
    }),
  ).finally(() => progress?.stop());
  return { receipt: { ...receipt }, print: () => print(receipt) };
}

async function printEnding(
  receipt: Receipt,
  context: Context<Pick<typeof RUN_OPTIONS, 'events'>>,
): Promise<void> {
  // A run may have failed because its branch is gone, and can then not be resumed.
  const report =
    receipt.status === 'failed' && receipt.branch !== null
      ? await reportOnRun(await context.scope(), recordOf(receipt))
      : undefined;
  printSummary(receipt, context, context.options.events === '-' ? 'stderr' : 'stdout', report);
}

/** The file behind `> night.log`, where the system can tell. */
function redirectedTo(descriptor: number): string | undefined {
  const link = `/proc/self/fd/${descriptor}`;
  return fs.statSync(link, { throwIfNoEntry: false })?.isFile() ? fs.readlinkSync(link) : undefined;
}
