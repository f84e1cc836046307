import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Environment } from '@cli-router/core/internal';
import { onExit } from 'signal-exit';
import { Display, type Frame, type Size } from './display.js';
import { Keyboard } from './keyboard.js';
import type { Key } from './keys.js';

export interface Streams {
  readonly input: NodeJS.ReadStream;
  readonly output: NodeJS.WriteStream;
}

const HAS_JOB_CONTROL = process.platform !== 'win32';
/** To `process.kill`, every process of this job: `npm start` must stop too, or the shell waits on. */
const WHOLE_JOB = 0;

/** Keys in, frames out. Keys wait in one queue, so that none is lost between two prompts. */
export class Terminal {
  readonly #streams: Streams;
  readonly #display: Display;
  readonly #keyboard: Keyboard;
  readonly #interruption = new AbortController();
  readonly #keys: Key[] = [];
  #wake: (() => void) | undefined;
  #cancelOnExit: (() => void) | undefined;

  constructor(streams: Streams, env: Environment) {
    this.#streams = streams;
    this.#display = new Display(streams.output, env);
    this.#keyboard = new Keyboard(streams.input, (key) => this.#receive(key));
  }

  /** Aborts with `SIGINT` on Ctrl+C, and with `SIGHUP` when the terminal goes away. */
  get interrupted(): AbortSignal {
    return this.#interruption.signal;
  }

  get size(): Size {
    return this.#display.size;
  }

  open(): void {
    this.#listen('on');
    this.#take();
  }

  /** Restores every mode, and leaves `farewell` on the user's own screen. */
  async close(farewell = ''): Promise<void> {
    this.#release();
    if (farewell && this.interrupted.reason !== 'SIGHUP') this.#streams.output.write(farewell);
    // A terminal that has gone away reports the failed writes a moment later.
    await nextTurn();
    this.#listen('off');
  }

  /** Hands the terminal, as it was found, to another program for a while. */
  async lend<Result>(use: (streams: Streams) => Promise<Result>): Promise<Result> {
    await this.close();
    try {
      return await use(this.#streams);
    } finally {
      this.open();
    }
  }

  /**
   * The next key. If none is waiting, it first draws the view, so a burst of keys costs one frame.
   * Resolves to `undefined` when the view is due again: on a resize, a `wake` or after `tickMs`.
   */
  async read(view: () => Frame, tickMs?: number): Promise<Key | undefined> {
    if (this.#keys.length === 0) {
      this.#display.show(view());
      const timer = tickMs === undefined ? undefined : setTimeout(() => this.wake(), tickMs);
      await new Promise<void>((resolve) => (this.#wake = resolve));
      clearTimeout(timer);
    }
    return this.#keys.shift();
  }

  wake(): void {
    this.#wake?.();
  }

  #receive(key: Key): void {
    if (key.name === 'ctrl+c') this.#interruption.abort('SIGINT');
    else if (key.name === 'ctrl+l') this.#display.invalidate();
    else if (key.name === 'ctrl+z' && HAS_JOB_CONTROL) this.#suspend(WHOLE_JOB);
    else this.#keys.push(key);
    this.wake();
  }

  #listen(method: 'on' | 'off'): void {
    const { input, output } = this.#streams;
    input[method]('end', this.#hangUp)[method]('error', this.#hangUp);
    output[method]('resize', this.#redraw)[method]('error', this.#hangUp);
  }

  #take(): void {
    // The keyboard comes first: after `bg`, that stops the job again before it can draw.
    this.#keyboard.open();
    this.#display.open();
    this.#cancelOnExit = onExit(() => this.#release());
    if (HAS_JOB_CONTROL) process.on('SIGTSTP', this.#onStop).on('SIGCONT', this.#onContinue);
  }

  #release(): void {
    process.off('SIGTSTP', this.#onStop).off('SIGCONT', this.#onContinue);
    this.#cancelOnExit?.();
    this.#display.close();
    this.#keyboard.close();
  }

  /** Returns at `fg`, or at once where no shell could bring the job back. */
  #suspend(pid: number): void {
    this.#release();
    process.kill(pid, 'SIGTSTP');
    this.#comeBack();
  }

  #comeBack(): void {
    this.#take();
    // A stopped job is not told of a resize. This has Node read the size again, which throws
    // if SIGCONT came because the terminal has gone away.
    if (!this.interrupted.aborted) process.kill(process.pid, 'SIGWINCH');
    this.wake();
  }

  readonly #onStop = (): void => this.#suspend(process.pid);

  /** SIGSTOP gives no warning, and the shell has since set the terminal's modes for itself. */
  readonly #onContinue = (): void => {
    this.#release();
    this.#comeBack();
  };

  readonly #redraw = (): void => {
    this.#display.invalidate();
    this.wake();
  };

  readonly #hangUp = (): void => this.#interruption.abort('SIGHUP');
}
