import { setMaxListeners } from 'node:events';

/**
 * Node warns when more than ten listeners share a signal, as parallel stages would, and remembers for
 * ever each signal that is made from another. So each signal gets one relay, which has no limit.
 */
const relays = new WeakMap<AbortSignal, AbortSignal>();

/** Calls `listener` when `signal` aborts, or at once if it has. Returns the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  if (!signal || signal.aborted) return () => undefined;
  const relay = relays.get(signal) ?? AbortSignal.any([signal]);
  relays.set(signal, relay);
  setMaxListeners(0, relay);
  relay.addEventListener('abort', listener);
  return () => relay.removeEventListener('abort', listener);
}
