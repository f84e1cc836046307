import { closeSync } from 'node:fs';
import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * While `work` lasts, a signal aborts it, with the signal's name as the reason, in place of ending
 * us. One more aborts `again`, which is for what still runs after an interruption.
 */
export async function withSignals<Result>(
  work: (signal: AbortSignal, again: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const first = new AbortController();
  const second = new AbortController();
  const abort = (name: NodeJS.Signals): void => {
    if (name === 'SIGHUP') process.off('exit', letGoOfTerminal).once('exit', letGoOfTerminal);
    // A terminal that closes may send SIGHUP twice, with nobody asking for anything.
    if (first.signal.aborted && name !== 'SIGHUP') second.abort(name);
    first.abort(name);
  };
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await work(first.signal, second.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
  }
}

export function signalExitCode(signal: AbortSignal): number | undefined {
  const name = SIGNALS.find((candidate) => candidate === signal.reason);
  return name && 128 + constants.signals[name];
}

/** Node restores a terminal's modes as it exits, and aborts if that terminal has hung up. */
function letGoOfTerminal(): void {
  for (const descriptor of [0, 1, 2]) closeSync(descriptor);
}
