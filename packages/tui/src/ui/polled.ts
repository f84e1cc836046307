import { RouterError } from '@cli-router/core/internal';
import type { Ui } from './ui.js';

const POLL_MS = 1000;

/** A value that other processes change. It is read again each second, for as long as it is open. */
export class Polled<Value> {
  #value: Value;
  #timer: NodeJS.Timeout | undefined;
  #reading: Promise<void> = Promise.resolve();
  #fault: { readonly error: unknown } | undefined;

  constructor(
    private readonly ui: Ui,
    first: Value,
    private readonly read: () => Promise<Value> | Value,
  ) {
    this.#value = first;
  }

  /** A fault in reading is thrown here, where the terminal is still put in order. */
  get value(): Value {
    if (this.#fault) throw this.#fault.error;
    return this.#value;
  }

  /** Reads it now, and then keeps it fresh until `show` is done. */
  async during<Result>(show: () => Promise<Result>): Promise<Result> {
    let isOpen = true;
    const poll = async (): Promise<void> => {
      await (this.#reading = this.#update());
      if (isOpen) this.#timer = setTimeout(() => void poll(), POLL_MS);
    };
    await poll();
    try {
      return await show();
    } finally {
      isOpen = false;
      clearTimeout(this.#timer);
      await this.#reading;
    }
  }

  async #update(): Promise<void> {
    try {
      this.#value = await this.read();
    } catch (error) {
      if (error instanceof RouterError) this.ui.notify('bad', error.message);
      else this.#fault = { error };
    }
    this.ui.refresh();
  }
}
