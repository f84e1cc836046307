import { RouterError } from '@cli-router/core/internal';
import type { Context } from '../context.js';
import type { TERMINAL_OPTIONS } from '../declarations/options.js';
import { printWarning } from '../output/print.js';
import { openEventLog, type EventLog } from './event-log.js';
import { Progress } from './progress.js';

/** Where a run or a backlog shows what it is doing. The caller stops `progress`. */
export interface Displays {
  readonly progress: Progress | undefined;
  readonly events: EventLog | undefined;
  readonly onWarning: (message: string) => void;
}

export function openDisplays({ options, here }: Context<typeof TERMINAL_OPTIONS>): Displays {
  if (options.events === '-' && options.json) {
    throw new RouterError(
      'usage',
      '--json and --events - both want stdout. Send the events to a file.',
    );
  }
  const progress = options.quiet ? undefined : new Progress();
  const onWarning = (message: string): void => {
    progress?.erase();
    printWarning(message);
  };
  const events =
    options.events === undefined ? undefined : openEventLog(options.events, here, onWarning);
  return { progress, events, onWarning };
}
