import { emitKeypressEvents, type Interface, type Key as Keypress } from 'node:readline';
import type { Environment } from '@cli-router/core';
import { Display, type Frame, type Size } from './display.js';
import { framePrompt } from './frame-prompt.js';
import { KeyDecoder, type Key } from './keys.js';

export interface Streams {
  readonly input: NodeJS.ReadStream;
  readonly output: NodeJS.WriteStream;
}

/** How long readline waits to tell Esc from the start of a sequence. Its own 500 ms feel broken. */
const ESCAPE_TIMEOUT_MS = 25;

/** Keys in, frames out. Nothing else in the package knows how a terminal works. */
export class Terminal {
  readonly #streams: Streams;
  readonly #display: Display;
  readonly #decoder = new KeyDecoder();
  readonly #interruption = new AbortController();
  readonly #keys: Key[] = [];
  #draw: ((text: string) => void) | undefined;
  #wake: (() => void) | undefined;
  #close: (() => Promise<void>) | undefined;

  constructor(streams: Streams, env: Environment) {
    this.#streams = streams;
    this.#display = new Display(streams.output, env);
    // Only the first call on a stream counts, so this must come before Inquirer's.
    emitKeypressEvents(streams.input, {
      escapeCodeTimeout: ESCAPE_TIMEOUT_MS,
    } as unknown as Interface);
  }

  /** Aborts with `SIGINT` on Ctrl+C, and with `SIGHUP` when the terminal goes away. */
  get interrupted(): AbortSignal {
    return this.#interruption.signal;
  }

  async open(): Promise<void> {
    const { input, output } = this.#streams;
    const callers = input.listeners('keypress');
    const stop = new AbortController();
    output.on('resize', this.#redraw).on('error', this.#hangUp);
    await new Promise<void>((opened) => {
      const mount = (draw: (text: string) => void): (() => void) => {
        // Readline's own line editing would end the prompt at Ctrl+D, which saves in the editor.
        for (const listener of input.listeners('keypress')) {
          if (!callers.includes(listener)) input.off('keypress', listener as () => void);
        }
        this.#draw = draw;
        opened();
        // Inquirer runs this even when the process exits under it.
        return () => this.#unmount();
      };
      const ended = framePrompt(
        { mount, onKeypress: (press) => this.#receive(press), onError: this.#hangUp },
        { input, output: this.#display.open(), signal: stop.signal },
      ).catch(() => {
        if (!stop.signal.aborted) this.#hangUp();
        this.#unmount();
        opened();
      });
      this.#close = async () => {
        stop.abort();
        await ended;
        output.off('resize', this.#redraw).off('error', this.#hangUp);
      };
    });
  }

  /** Restores every mode, and leaves `farewell` on the user's own screen. */
  async close(farewell = ''): Promise<void> {
    await this.#close?.();
    if (farewell && this.interrupted.reason !== 'SIGHUP') this.#streams.output.write(farewell);
  }

  /** Hands the terminal, as it was found, to another program for a while. */
  async lend<Result>(use: (streams: Streams) => Promise<Result>): Promise<Result> {
    await this.close();
    try {
      return await use(this.#streams);
    } finally {
      await this.open();
    }
  }

  get size(): Size {
    return this.#display.size;
  }

  /**
   * The next key. If none is waiting, it first draws the view, so a burst of keys costs one frame.
   * Resolves to `undefined` when the view is due again: on a resize, a `wake` or after `tickMs`.
   */
  async read(view: () => Frame, tickMs?: number): Promise<Key | undefined> {
    if (this.#keys.length === 0) {
      if (this.#draw) this.#display.show(view(), this.#draw);
      const timer = tickMs === undefined ? undefined : setTimeout(() => this.wake(), tickMs);
      await new Promise<void>((resolve) => (this.#wake = resolve));
      clearTimeout(timer);
    }
    return this.#keys.shift();
  }

  wake(): void {
    this.#wake?.();
  }

  #receive(press: Keypress): void {
    const key = this.#decoder.decode(press);
    if (!key) return;
    if (key.name === 'ctrl+c') this.#interruption.abort('SIGINT');
    else if (key.name === 'ctrl+l') this.#display.invalidate();
    else this.#keys.push(key);
    this.wake();
  }

  #unmount(): void {
    this.#draw = undefined;
    this.#display.close();
  }

  readonly #redraw = (): void => {
    this.#display.invalidate();
    this.wake();
  };

  readonly #hangUp = (): void => this.#interruption.abort('SIGHUP');
}
