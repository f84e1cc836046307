import { setTimeout as sleep } from 'node:timers/promises';

/** Waking just after a reset spares an attempt when the provider's clock is a little behind. */
const MARGIN_MS = 2000;

/** How long a run may still wait for usage limits to end. */
export class Patience {
  #leftMs: number;
  #waitingUntil = 0;

  constructor(seconds: number) {
    this.#leftMs = seconds * 1000;
  }

  /** Books a wait if there is time for it. Stages that wait side by side pay for it once. */
  book(resetsAt: number): boolean {
    const from = Math.max(Date.now(), this.#waitingUntil);
    const cost = Math.max(resetsAt - from, resetsAt > Date.now() ? 0 : MARGIN_MS);
    if (cost > this.#leftMs) return false;
    this.#leftMs -= cost;
    this.#waitingUntil = Math.max(resetsAt, this.#waitingUntil);
    return true;
  }
}

/** Timers stand still while a laptop sleeps, so this looks at the wall clock every second. */
export async function waitForReset(resetsAt: number, signal: AbortSignal): Promise<void> {
  const until = Math.max(resetsAt, Date.now()) + MARGIN_MS;
  while (!signal.aborted && Date.now() < until) {
    await sleep(Math.min(1000, until - Date.now()), undefined, { signal }).catch(() => undefined);
  }
}
