import { plainText, type Environment } from '@cli-router/core/internal';
import { onlyTones } from '../text/style.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Frame {
  readonly lines: readonly string[];
  /** Counted from 0. Without it the cursor is hidden. */
  readonly cursor?: { readonly row: number; readonly column: number } | undefined;
}

const on = (mode: number): string => `\x1b[?${mode}h`;
const off = (mode: number): string => `\x1b[?${mode}l`;
const [CURSOR, ALTERNATE_SCREEN, BRACKETED_PASTE, SYNCHRONIZED_OUTPUT] = [25, 1049, 2004, 2026];
const CLEAR = '\x1b[H\x1b[J';

/** The whole window, on the alternate screen, so that the user's scrollback stays as it was. */
export class Display {
  readonly #output: NodeJS.WriteStream;
  readonly #hasColors: boolean;
  #isOpen = false;
  #shown: string | undefined;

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
    this.invalidate();
    this.#output.write(on(ALTERNATE_SCREEN) + on(BRACKETED_PASTE) + off(CURSOR));
  }

  close(): void {
    if (this.#isOpen) this.#output.write(off(BRACKETED_PASTE) + off(ALTERNATE_SCREEN) + on(CURSOR));
    this.#isOpen = false;
  }

  /** Draws the frame, unless the screen shows it already. Whatever a view let through, it is text. */
  show({ lines, cursor }: Frame): void {
    const text =
      lines.map(this.#hasColors ? onlyTones : plainText).join('\n') +
      (cursor ? `\x1b[${cursor.row + 1};${cursor.column + 1}H${on(CURSOR)}` : '');
    if (!this.#isOpen || text === this.#shown) return;
    this.#shown = text;
    this.#output.write(
      on(SYNCHRONIZED_OUTPUT) + off(CURSOR) + CLEAR + text + off(SYNCHRONIZED_OUTPUT),
    );
  }

  invalidate(): void {
    this.#shown = undefined;
  }
}
