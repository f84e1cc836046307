import { emitKeypressEvents, type Interface, type Key as Keypress } from 'node:readline';
import { KeyDecoder, type Key } from './keys.js';

/** How long readline waits to tell Esc from the start of a sequence. Its own 500 ms feel broken. */
const ESCAPE_TIMEOUT_MS = 25;

/** The only reader of the terminal's input, from the first screen to the last. */
export class Keyboard {
  readonly #input: NodeJS.ReadStream;
  readonly #onKeypress: (text: unknown, press: Keypress) => void;

  constructor(input: NodeJS.ReadStream, onKey: (key: Key) => void) {
    const decoder = new KeyDecoder();
    this.#input = input;
    this.#onKeypress = (_, press) => {
      const key = decoder.decode(press);
      if (key) onKey(key);
    };
    emitKeypressEvents(input, { escapeCodeTimeout: ESCAPE_TIMEOUT_MS } as unknown as Interface);
  }

  open(): void {
    this.#input.setRawMode(true);
    this.#input.on('keypress', this.#onKeypress).resume();
  }

  close(): void {
    this.#input.off('keypress', this.#onKeypress).pause();
    this.#input.setRawMode(false);
  }
}
