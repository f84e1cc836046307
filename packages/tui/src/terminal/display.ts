import { Writable } from 'node:stream';
import { plainText, type Environment } from '@cli-router/core/internal';
import { onlyTones } from '../text/layout.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Frame {
  readonly lines: readonly string[];
  /** Counted from 0. Without it the cursor is hidden. */
  readonly cursor?: { readonly row: number; readonly column: number } | undefined;
}

const CURSOR = 25;
const ALTERNATE_SCREEN = 1049;
const BRACKETED_PASTE = 2004;
const SYNCHRONIZED_OUTPUT = 2026;
const CLEAR = '\x1b[H\x1b[J';
const on = (mode: number): string => `\x1b[?${mode}h`;
const off = (mode: number): string => `\x1b[?${mode}l`;

/** The whole window, on the alternate screen, so that the user's scrollback stays as it was. */
export class Display {
  readonly #output: NodeJS.WriteStream;
  readonly #hasColors: boolean;
  #isOpen = false;
  /** What one turn of the event loop draws is shown at once, so that nothing flickers. */
  #pending = '';

  constructor(output: NodeJS.WriteStream, env: Environment) {
    this.#output = output;
    this.#hasColors = output.hasColors(env);
  }

  /** A terminal that was never told its size reports 0. */
  get size(): Size {
    return { width: this.#output.columns || 80, height: this.#output.rows || 24 };
  }

  open(): void {
    this.#isOpen = true;
    this.#output.write(on(ALTERNATE_SCREEN) + on(BRACKETED_PASTE) + off(CURSOR));
  }

  close(): void {
    if (this.#isOpen) this.#output.write(off(BRACKETED_PASTE) + off(ALTERNATE_SCREEN) + on(CURSOR));
    this.#isOpen = false;
  }

  /** Whatever a view let through, what this returns is text, in colour only where that is wanted. */
  textOf(lines: readonly string[]): string {
    return lines.map(this.#hasColors ? onlyTones : plainText).join('\n');
  }

  /** Empties the window, but for `backdrop`. A prompt then draws from the backdrop's cursor. */
  clear({ lines, cursor }: Frame = { lines: [] }): void {
    this.#write(`${CLEAR}${this.textOf(lines)}\x1b[${(cursor?.row ?? 0) + 1}H${on(CURSOR)}`);
  }

  /** Moves the cursor along its row, or hides it. */
  placeCursor(column: number | undefined): void {
    this.#write(column === undefined ? off(CURSOR) : `\x1b[${column + 1}G${on(CURSOR)}`);
  }

  /** The window as a stream for one prompt, since Inquirer ends the stream that it is given. */
  stream(): Writable {
    const write = (chunk: Buffer, _encoding: string, done: () => void): void => {
      this.#write(chunk.toString());
      done();
    };
    return Object.defineProperty(new Writable({ write }), 'columns', {
      get: () => this.size.width,
    });
  }

  /** Drops what is not yet shown, so that the last screen stays until the next is ready. */
  freeze(): void {
    this.#pending = '';
  }

  #write(text: string): void {
    if (this.#pending === '') setImmediate(() => this.#flush());
    this.#pending += text;
  }

  #flush(): void {
    if (this.#isOpen && this.#pending !== '')
      this.#output.write(on(SYNCHRONIZED_OUTPUT) + this.#pending + off(SYNCHRONIZED_OUTPUT));
    this.#pending = '';
  }
}
