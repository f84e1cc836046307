import type { ProcessRequest } from '../types.js';
import { startDeadline, type Deadline } from './deadline.js';
import { ABORTED, type Cause } from './outcome.js';

export interface Limits {
  noteOutput(): void;
  cancel(): void;
}

/** Calls `stop` when the request's time runs out or its signal is aborted. */
export function watchLimits(request: ProcessRequest, stop: (cause: Cause) => void): Limits {
  const { timeoutSeconds, idleTimeoutSeconds, signal } = request;
  const limit = (ending: Cause['ending'], words: string, seconds?: number): Deadline | undefined =>
    seconds === undefined
      ? undefined
      : startDeadline(seconds, () => stop({ ending, detail: `${words} ${seconds} seconds` }));

  const total = limit('timed_out', 'Command timed out after', timeoutSeconds);
  const idle = limit('idle', 'Command timed out: no output for', idleTimeoutSeconds);
  const abort = (): void => stop(ABORTED);
  // Node prints a warning when more than ten listeners share a signal, as parallel stages would.
  const ownSignal = signal && AbortSignal.any([signal]);
  ownSignal?.addEventListener('abort', abort);

  return {
    noteOutput: () => idle?.restart(),
    cancel() {
      total?.cancel();
      idle?.cancel();
      ownSignal?.removeEventListener('abort', abort);
    },
  };
}
