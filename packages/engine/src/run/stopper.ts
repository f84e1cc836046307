import type { Cause } from './outcome.js';

/** Records why a process is to be stopped. The first cause wins. */
export class Stopper {
  #cause: Cause | undefined;
  #resolve: ((cause: Cause) => void) | undefined;

  readonly stopped = new Promise<Cause>((resolve) => {
    this.#resolve = resolve;
  });

  readonly stop = (cause: Cause): void => {
    this.#cause ??= cause;
    this.#resolve?.(cause);
  };

  get cause(): Cause | undefined {
    return this.#cause;
  }
}
