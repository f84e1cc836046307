/** After a stop, git is still needed to save the work, so a call gets this long to finish. */
const GRACE_MS = 3000;
const SLOW_MS = 5000;

export interface CallWatch {
  /** Once it aborts, any call that takes more than a few seconds is ended. */
  readonly signal?: AbortSignal | undefined;
  /** Told of a call that has taken five seconds, and is still running. */
  readonly onSlow?: ((command: string) => void) | undefined;
}

export async function watchCall<Result>(
  { signal, onSlow }: CallWatch,
  command: string,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const end = new AbortController();
  const timers = [setTimeout(() => onSlow?.(command), SLOW_MS)];
  const startGrace = (): void => void timers.push(setTimeout(() => end.abort(), GRACE_MS));
  // A signal of its own, because Node warns of a leak past ten listeners on the shared one.
  const stop = signal && AbortSignal.any([signal]);
  if (stop?.aborted) startGrace();
  else stop?.addEventListener('abort', startGrace);
  try {
    return await call(end.signal);
  } finally {
    stop?.removeEventListener('abort', startGrace);
    timers.forEach(clearTimeout);
  }
}
