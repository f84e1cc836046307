/** `setTimeout` fires at once for anything longer, which is about 24.8 days. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Deadline {
  /** Starts the time again. Cheap enough to call for every chunk of output. */
  restart(): void;
  cancel(): void;
}

export function startDeadline(seconds: number, onExpiry: () => void): Deadline {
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
