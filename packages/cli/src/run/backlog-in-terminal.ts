import { isatty } from 'node:tty';
import {
  describeBacklogEntry,
  runBacklog,
  type BacklogEntry,
  type BacklogOptions,
  type BacklogReceipt,
  type TaskInput,
} from '@cli-router/backlog/internal';
import { BACKLOG_OPTIONS as SETTINGS, ROUTE_OPTIONS } from '@cli-router/core/internal';
import { optionsOf } from '../args/option.js';
import type { Context, Outcome } from '../context.js';
import type { BACKLOG_OPTIONS, DETACH_OPTION, TERMINAL_OPTIONS } from '../declarations/options.js';
import { printBacklogSummary } from '../output/backlog-summary.js';
import { type Tone } from '../output/print.js';
import { openDisplays } from './displays.js';
import { withSignals } from './signals.js';

type BacklogContext = Context<typeof BACKLOG_OPTIONS>;
type Host = Pick<
  BacklogOptions,
  'signal' | 'secondSignal' | 'onWarning' | 'onEntry' | 'onRunEvent' | 'onActivity'
>;
type Request = Omit<BacklogOptions, keyof Host>;

/** The flags that were typed, as the library's options. */
export async function backlogRequest(context: BacklogContext, tasks: TaskInput): Promise<Request> {
  const { options } = context;
  return {
    ...(await context.scope()),
    ...optionsOf(SETTINGS, options),
    route: optionsOf(ROUTE_OPTIONS, options),
    strict: options.strict,
    tasks,
  };
}

export async function runOrDetach(
  context: Context<typeof BACKLOG_OPTIONS & typeof DETACH_OPTION>,
  request: Request,
): Promise<Outcome> {
  if (!context.options.detach)
    return backlogInTerminal(context, (host) => runBacklog({ ...request, ...host }));
  const { runDetached } = await import('../background/run-detached.js');
  return runDetached(context, { type: 'backlog', options: request });
}

/** Joins a backlog to the terminal: signals, progress, events and the summary. */
export async function backlogInTerminal(
  context: Context<typeof TERMINAL_OPTIONS>,
  run: (host: Host) => Promise<BacklogReceipt>,
): Promise<Outcome> {
  const { options, here } = context;
  const { progress, events, onWarning } = openDisplays(context);
  // Whoever starts a backlog at a terminal is about to leave it alone.
  if (isatty(2)) {
    const warning = await (await import('@cli-router/background/internal')).keepAwake(here);
    if (warning !== undefined) onWarning(warning);
  }
  const receipt = await withSignals((signal, secondSignal) =>
    run({
      signal,
      secondSignal,
      onWarning,
      onEntry: (entry, state) => {
        // These entries have printers of their own.
        const isShown = entry.type !== 'warning' && entry.type !== 'backlog_ended';
        const line = isShown ? describeBacklogEntry(entry, state) : undefined;
        const task = 'task' in entry && typeof entry.task === 'string' ? entry.task : undefined;
        if (line !== undefined) progress?.line(line, toneOf(entry), task);
      },
      onRunEvent: (task, event) => {
        events?.write({ ...event, ...{ task } });
        progress?.event(event, task);
      },
      onActivity: (task, activity) => progress?.activity(activity, task),
    }),
  ).finally(() => progress?.stop());
  return {
    receipt: { ...receipt },
    print: () => printBacklogSummary(receipt, here, options.events === '-' ? 'stderr' : 'stdout'),
  };
}

function toneOf(entry: BacklogEntry): Tone {
  if (entry.type === 'task_started') return 'cyan';
  if (entry.type === 'task_ended')
    return entry.state === 'landed' ? 'green' : entry.state === 'failed' ? 'red' : 'yellow';
  return entry.type === 'task_redone' || entry.type === 'queue_paused' ? 'yellow' : 'dim';
}
