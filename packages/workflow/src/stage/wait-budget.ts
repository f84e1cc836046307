import { setTimeout as sleep } from 'node:timers/promises';

/** Waking just after a reset spares an attempt when the provider's clock is a little behind. */
const MARGIN_MS = 2000;

/** How long a run may still wait for usage limits to end. */
export class WaitBudget {
  #leftMs: number;
  #waitingUntil = 0;

  constructor(seconds: number) {
    this.#leftMs = seconds * 1000;
  }

  /** Books a wait if there is time for it. Stages that wait side by side pay for it once. */
  book(resetsAt: number): boolean {
    const until = wakingTime(resetsAt);
    const cost = Math.max(until - Math.max(Date.now(), this.#waitingUntil), 0);
    // A reset at the very end of the allowance still falls within it, so the margin may overdraw.
    if (cost > 0 && (this.#leftMs <= 0 || cost - MARGIN_MS > this.#leftMs)) return false;
    this.#leftMs -= cost;
    this.#waitingUntil = Math.max(until, this.#waitingUntil);
    return true;
  }
}

/** Timers stand still while a laptop sleeps, so this looks at the wall clock every second. */
export async function waitForReset(resetsAt: number, signal: AbortSignal): Promise<void> {
  const until = wakingTime(resetsAt);
  while (!signal.aborted && Date.now() < until) {
    await sleep(Math.min(1000, until - Date.now()), undefined, { signal }).catch(() => undefined);
  }
}

function wakingTime(resetsAt: number): number {
  return Math.max(resetsAt, Date.now()) + MARGIN_MS;
}
