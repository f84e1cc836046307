import { onAbort } from '../abort.js';
import type { ProcessRequest } from '../types.js';
import { ABORTED, type StopCause } from './ending.js';

/** Calls `stop` when the request's time runs out or its signal is aborted. Output restarts the idle limit. */
export function watchLimits(request: ProcessRequest, stop: (cause: StopCause) => void): Deadline {
  const { timeoutSeconds, idleTimeoutSeconds, signal } = request;
  const limit = (
    ending: StopCause['ending'],
    words: string,
    seconds?: number,
  ): Deadline | undefined =>
    seconds === undefined
      ? undefined
      : startDeadline(seconds, () => stop({ ending, detail: `${words} ${seconds} seconds` }));

  const total = limit('timed_out', 'Command timed out after', timeoutSeconds);
  const idle = limit('idle', 'Command timed out: no output for', idleTimeoutSeconds);
  const stopListening = onAbort(signal, () => stop(ABORTED));

  return {
    restart: () => idle?.restart(),
    cancel() {
      total?.cancel();
      idle?.cancel();
      stopListening();
    },
  };
}

/** `setTimeout` fires at once for anything longer, which is about 24.8 days. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Deadline {
  /** Starts the time again. Cheap enough to call for every chunk of output. */
  restart(): void;
  cancel(): void;
}

function startDeadline(seconds: number, onExpiry: () => void): Deadline {
  let started = performance.now();
  let timer: NodeJS.Timeout | undefined;
  let confirmation: NodeJS.Immediate | undefined;

  const remainingMs = (): number => started + seconds * 1000 - performance.now();
  const wait = (): void => {
    timer = setTimeout(confirm, Math.max(0, Math.min(remainingMs(), LONGEST_TIMER_MS)));
  };
  // Timers run before I/O. If this process was busy, output or an exit may be waiting to be seen.
  const confirm = (): void => {
    confirmation = setImmediate(() => (remainingMs() > 0 ? wait() : onExpiry()));
  };
  wait();

  return {
    restart() {
      started = performance.now();
    },
    cancel() {
      clearTimeout(timer);
      clearImmediate(confirmation);
    },
  };
}
