import { Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import type { Environment } from '@cli-router/core';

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
  #cursor: Frame['cursor'];
  #shown: string | undefined;

  constructor(output: NodeJS.WriteStream, env: Environment) {
    this.#output = output;
    this.#hasColors = output.hasColors(env);
  }

  /** A terminal that was never told its size reports 0. */
  get size(): Size {
    return { width: this.#output.columns || 80, height: this.#output.rows || 24 };
  }

  /** Takes the screen, and returns the stream for Inquirer, which ends the one that it is given. */
  open(): Writable {
    this.#isOpen = true;
    this.invalidate();
    this.#output.write(on(ALTERNATE_SCREEN) + on(BRACKETED_PASTE) + off(CURSOR));
    const canvas = new Writable({
      write: (rendered: Buffer, _encoding, done) => {
        if (this.#isOpen) this.#flush(rendered.toString());
        done();
      },
    });
    return Object.defineProperty(canvas, 'columns', { get: () => this.size.width });
  }

  close(): void {
    if (this.#isOpen) this.#output.write(off(BRACKETED_PASTE) + off(ALTERNATE_SCREEN) + on(CURSOR));
    this.#isOpen = false;
  }

  /** Gives `draw` the frame's text, unless the screen shows it already. */
  show(frame: Frame, draw: (text: string) => void): void {
    const shown = JSON.stringify(frame);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#cursor = frame.cursor;
    const text = frame.lines.join('\n');
    draw(this.#hasColors ? text : stripVTControlCharacters(text));
  }

  invalidate(): void {
    this.#shown = undefined;
  }

  // Inquirer erases relative to where it left the cursor, which a resize or an editor's cursor
  // has moved. Starting from the corner makes every frame right whatever came before.
  #flush(rendered: string): void {
    const at = this.#cursor;
    const cursor = at ? `\x1b[${at.row + 1};${at.column + 1}H${on(CURSOR)}` : '';
    this.#output.write(
      on(SYNCHRONIZED_OUTPUT) + off(CURSOR) + CLEAR + rendered + cursor + off(SYNCHRONIZED_OUTPUT),
    );
  }
}
