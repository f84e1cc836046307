import { emitKeypressEvents, type Interface, type Key as Keypress } from 'node:readline';
import { plainText } from '@cli-router/core/internal';

export interface Key {
  /** Such as `up`, `enter`, `ctrl+d`, `paste` or `?`. A letter is in lower case however it was typed. */
  readonly name: string;
  /** What it adds to a text; empty for a key that types nothing. */
  readonly text: string;
  /** The key as readline gave it. */
  readonly press: Keypress;
}

/** How long readline waits to tell Esc from the start of a sequence. Its own 500 ms feel broken. */
const ESCAPE_TIMEOUT_MS = 25;

/** A paste that has been silent for this long has lost its end marker, and Ctrl+C works again. */
const STALLED_PASTE_MS = 500;

/** The only reader of the terminal's input, from the first screen to the last. */
export class Keyboard {
  #paste: { text: string; heardAt: number } | undefined;

  constructor(
    private readonly input: NodeJS.ReadStream,
    private readonly onKey: (key: Key) => void,
  ) {
    emitKeypressEvents(input, { escapeCodeTimeout: ESCAPE_TIMEOUT_MS } as unknown as Interface);
  }

  open(): void {
    this.input.setRawMode(true);
    this.input.on('keypress', this.#onKeypress).resume();
  }

  close(): void {
    this.input.off('keypress', this.#onKeypress).pause();
    this.input.setRawMode(false);
  }

  /** All of a bracketed paste is one key. */
  readonly #onKeypress = (_text: unknown, press: Keypress): void => {
    const paste = this.#paste;
    const key = keyOf(press);
    if (!paste) {
      if (press.name === 'paste-start') this.#paste = { text: '', heardAt: Date.now() };
      else this.onKey(key);
    } else if (press.name === 'paste-end') {
      this.#paste = undefined;
      this.onKey({ name: 'paste', text: plainText(paste.text), press });
    } else if (key.name === 'ctrl+c' && Date.now() - paste.heardAt > STALLED_PASTE_MS) {
      this.onKey(key);
    } else {
      paste.text += press.sequence ?? '';
      paste.heardAt = Date.now();
    }
  };
}

function keyOf(press: Keypress): Key {
  const { sequence = '', name = sequence, ctrl, meta } = press;
  // Readline marks a lone Esc as `meta` too.
  if (name === 'escape') return { name, text: '', press };
  const modifier = ctrl ? 'ctrl+' : meta ? 'alt+' : '';
  return {
    name: modifier + (name === 'return' ? 'enter' : name),
    text: /\p{Cc}/u.test(sequence) ? '' : plainText(sequence),
    press,
  };
}
