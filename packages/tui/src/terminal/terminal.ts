import { EventEmitter } from 'node:events';
import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Environment } from '@cli-router/core/internal';
import type { input } from '@inquirer/prompts';
import { onExit } from 'signal-exit';
import { Display } from './display.js';
import { Keyboard, type Key } from './keyboard.js';

export type PromptContext = NonNullable<Parameters<typeof input>[1]>;

export interface Streams {
  readonly input: NodeJS.ReadStream;
  readonly output: NodeJS.WriteStream;
}

const HAS_JOB_CONTROL = process.platform !== 'win32';
/** To `process.kill`, every process of this job: `npm start` must stop too, or the shell waits on. */
const WHOLE_JOB = 0;

/** Runs one prompt after another. Inquirer drops what is typed between two, so keys wait in a queue. */
export class Terminal {
  readonly display: Display;
  /** `change` asks for a new frame. `cleared` says that the window has lost what was drawn. */
  readonly events = new EventEmitter<{ change: []; cleared: [] }>();
  readonly #streams: Streams;
  readonly #keyboard: Keyboard;
  readonly #interruption = new AbortController();
  readonly #keys: Key[] = [];
  #wake: (() => void) | undefined;
  #cancelOnExit: (() => void) | undefined;

  constructor(streams: Streams, env: Environment) {
    this.#streams = streams;
    this.display = new Display(streams.output, env);
    this.#keyboard = new Keyboard(streams.input, (key) => this.#receive(key));
  }

  /** Aborts with `SIGINT` on Ctrl+C, and with `SIGHUP` when the terminal goes away. */
  get interrupted(): AbortSignal {
    return this.#interruption.signal;
  }

  open(): void {
    this.#listen('on');
    this.#take();
  }

  /** Restores every mode, and leaves `exitText` on the user's own screen. */
  async close(exitText = ''): Promise<void> {
    this.#release();
    if (exitText && this.interrupted.reason !== 'SIGHUP') this.#streams.output.write(exitText);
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

  /** Runs a prompt to its end, and gives it the user's keys one by one, each through `translate`. */
  async run<Answer>(
    prompt: (context: PromptContext) => Promise<Answer>,
    translate: (key: Key) => Key['press'],
  ): Promise<Answer> {
    const input = new PassThrough();
    const answer = prompt({ input, output: this.display.stream() });
    const ended = new AbortController();
    void Promise.allSettled([answer]).then(() => {
      ended.abort();
      this.display.freeze();
      this.#wake?.();
    });
    for (;;) {
      // A prompt takes a moment to end, and the next key would then be for the one that follows.
      await nextTurn();
      if (ended.signal.aborted) return answer;
      const key = this.#keys.shift();
      if (key) {
        const press = translate(key);
        input.emit('keypress', press.sequence, press);
        if (this.#keys.length === 0) this.events.emit('change');
      } else await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  #receive(key: Key): void {
    if (key.name === 'ctrl+c') this.#interruption.abort('SIGINT');
    else if (key.name === 'ctrl+l') this.#redraw();
    else if (key.name === 'ctrl+z' && HAS_JOB_CONTROL) this.#suspend(WHOLE_JOB);
    else this.#keys.push(key);
    this.#wake?.();
  }

  #listen(method: 'on' | 'off'): void {
    const { input, output } = this.#streams;
    input[method]('end', this.#hangUp)[method]('error', this.#hangUp);
    output[method]('resize', this.#redraw)[method]('error', this.#hangUp);
  }

  #take(): void {
    // The keyboard comes first: after `bg`, that stops the job again before it can draw.
    this.#keyboard.open();
    this.display.open();
    this.#cancelOnExit = onExit(() => this.#release());
    if (HAS_JOB_CONTROL) process.on('SIGTSTP', this.#onStop).on('SIGCONT', this.#onContinue);
  }

  #release(): void {
    process.off('SIGTSTP', this.#onStop).off('SIGCONT', this.#onContinue);
    this.#cancelOnExit?.();
    this.display.close();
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
    this.#redraw();
  }

  readonly #onStop = (): void => this.#suspend(process.pid);

  /** SIGSTOP gives no warning, and the shell has since set the terminal's modes for itself. */
  readonly #onContinue = (): void => {
    this.#release();
    this.#comeBack();
  };

  readonly #redraw = (): void => {
    this.display.clear();
    this.events.emit('cleared');
    this.events.emit('change');
  };

  readonly #hangUp = (): void => this.#interruption.abort('SIGHUP');
}
