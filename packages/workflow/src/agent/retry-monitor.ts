import type { ReportedError } from '@cli-router/core/internal';
import { timeToFailover } from '@cli-router/policy/internal';
import type { Signal } from '@cli-router/providers/internal';

const LINGER_SECONDS = 5;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Ends a process that has nothing more to give: it only retries, or lingers after its result. */
export class RetryMonitor {
  readonly #stop = new AbortController();
  readonly #outer: AbortSignal;
  readonly #secondsOfRetries: (error: ReportedError) => number | undefined;
  readonly #cancel = (): void => this.#stop.abort();
  #timer: NodeJS.Timeout | undefined;
  #retryingSince: number | undefined;
  #finished = false;
  #gaveUpOn: ReportedError | undefined;

  /** `secondsOfRetries` says how long to allow; `undefined` for as long as it likes. */
  constructor(outer: AbortSignal, secondsOfRetries: (error: ReportedError) => number | undefined) {
    this.#outer = outer;
    this.#secondsOfRetries = secondsOfRetries;
    if (outer.aborted) this.#cancel();
    outer.addEventListener('abort', this.#cancel);
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** It sent its final result, which stands however the process ends. */
  get finished(): boolean {
    return this.#finished;
  }

  /** The error that it was retrying when it was ended for that. */
  get gaveUpOn(): ReportedError | undefined {
    return this.#gaveUpOn;
  }

  see(signal: Signal): void {
    if (this.signal.aborted) return;
    clearTimeout(this.#timer);
    this.#finished = signal.type === 'finished';
    if (signal.type !== 'retrying') {
      this.#retryingSince = undefined;
      if (signal.type === 'finished')
        this.#timer = setTimeout(this.#cancel, (signal.waitSeconds ?? LINGER_SECONDS) * 1000);
      return;
    }
    this.#retryingSince ??= performance.now();
    const seconds = this.#secondsOfRetries(signal.error);
    if (seconds === undefined) return;
    const left = timeToFailover({
      allowedMs: seconds * 1000,
      elapsedMs: performance.now() - this.#retryingSince,
      announcedMs: (signal.delaySeconds ?? 0) * 1000,
    });
    this.#timer = setTimeout(
      () => {
        if (!this.signal.aborted) this.#gaveUpOn = signal.error;
        this.#cancel();
      },
      Math.min(left, LONGEST_TIMER_MS),
    );
  }

  stop(): void {
    this.#cancel();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#outer.removeEventListener('abort', this.#cancel);
  }
}
