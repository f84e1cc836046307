import type { RunFolder } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import { eventOf } from '../state/event-of.js';
import type { RunEntry } from '../state/fold.js';
import { logEvent, logWarning } from './log.js';
import { quietly } from './quietly.js';
import type { JournalListener } from './run-journal.js';
import { traceWriter } from './traces.js';

/** Passes each entry on to the traces, the log and the caller. `onFault` gets what the caller throws. */
export function announcer(
  host: Host,
  folder: RunFolder,
  onFault: (error: unknown) => void,
): JournalListener {
  const trace = traceWriter(folder);
  return (entry, state) => {
    const warnings = warningsIn(entry);
    const event = eventOf(entry, state, folder.dir);
    quietly(() => trace(entry));
    for (const message of warnings) quietly(() => logWarning(host, message, state));
    if (event) quietly(() => logEvent(host, event, state));
    try {
      for (const message of warnings) host.onWarning?.(message);
      if (event) host.onEvent?.(event);
    } catch (error) {
      onFault(error);
    }
  };
}

export function warningsIn(entry: RunEntry): readonly string[] {
  if (entry.type === 'warned') return [entry.message];
  return entry.type === 'run_started' || entry.type === 'run_resumed' ? entry.warnings : [];
}
