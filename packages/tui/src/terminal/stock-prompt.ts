import type { Key as Keypress } from 'node:readline';
import { PassThrough, Writable } from 'node:stream';
import type { select } from '@inquirer/prompts';
import { onlyTones } from '../text/style.js';
import type { Frame } from './display.js';

export type PromptContext = NonNullable<Parameters<typeof select>[1]>;

/** How Inquirer ends whatever it writes: up so many rows, if any, and then to a column. */
// eslint-disable-next-line no-control-regex
const CURSOR_MOVE = /(?:\x1b\[(\d+)A)?\x1b\[(\d+)G$/;

/**
 * One of Inquirer's prompts, as part of a page. On the terminal itself it would drop the keys that
 * were typed ahead of it, so it has streams of its own, and is handed its keys from the queue.
 */
export class StockPrompt<Answer> {
  readonly #input = new PassThrough();
  readonly #closed = new AbortController();
  readonly #answer: Promise<Answer>;
  #frame: Frame = { lines: [] };

  constructor(start: (context: PromptContext) => Promise<Answer>, width: () => number) {
    const output = new Writable({
      write: (written: Buffer, _encoding, done) => {
        this.#frame = frameOf(written.toString(), this.#frame);
        done();
      },
    });
    // A line that reached the last column would have Inquirer add an empty one.
    Object.defineProperty(output, 'columns', { get: () => width() + 1 });
    this.#answer = start({ input: this.#input, output, signal: this.#closed.signal });
    // Closing rejects it. Any other failure is thrown by `submit`.
    this.#answer.catch(() => undefined);
  }

  /** What the prompt has drawn last. */
  get frame(): Frame {
    return this.#frame;
  }

  press(key: Keypress): void {
    this.#input.emit('keypress', key.sequence, key);
  }

  submit(): Promise<Answer> {
    this.press({ name: 'return' });
    return this.#answer;
  }

  close(): void {
    this.#closed.abort();
  }
}

/** Each write is a whole prompt, or else only a move of the cursor along its row. */
function frameOf(written: string, before: Frame): Frame {
  const text = onlyTones(written);
  const [, up = 0, column = 1] = CURSOR_MOVE.exec(written) ?? [];
  const lines = text ? text.split('\n') : before.lines;
  const row = text ? lines.length - 1 - Number(up) : (before.cursor?.row ?? 0);
  return { lines, cursor: { row, column: Number(column) - 1 } };
}
