/** How long work waits for providers by default, when nobody is there to start it again. */
export const UNATTENDED_WAIT_SECONDS = 12 * 3600;

/** How long a run may still wait for limits and outages to end. Several runs may share one. */
export class WaitBudget {
  /** Whether it allowed any wait to begin with. */
  readonly allowsWaiting: boolean;
  #leftMs: number;
  #waitingUntil = 0;

  /** No wait ends after `deadline`, in epoch milliseconds. */
  constructor(
    seconds: number,
    private readonly deadline = Infinity,
  ) {
    this.allowsWaiting = seconds > 0;
    this.#leftMs = seconds * 1000;
  }

  get isPastDeadline(): boolean {
    return Date.now() > this.deadline;
  }

  /**
   * Books a wait until `marginMs` after `moment`, if there is time for it. Waits that overlap are
   * paid for once.
   */
  book(moment: number, marginMs = 0): boolean {
    const now = Date.now();
    const until = Math.max(moment, now) + marginMs;
    if (until > this.deadline) return false;
    const cost = Math.max(until - Math.max(now, this.#waitingUntil), 0);
    // A moment at the very end of the allowance still falls within it, so the margin may overdraw.
    if (cost > 0 && (this.#leftMs <= 0 || cost - marginMs > this.#leftMs)) return false;
    this.#leftMs -= cost;
    this.#waitingUntil = Math.max(until, this.#waitingUntil);
    return true;
  }
}
