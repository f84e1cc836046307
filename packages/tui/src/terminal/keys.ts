import type { Key as Keypress } from 'node:readline';
import { plainText } from '@cli-router/core/internal';

export interface Key {
  /** Such as `up`, `enter`, `ctrl+d`, `paste` or `?`. A letter is in lower case however it was typed. */
  readonly name: string;
  /** What it adds to a text; empty for a key that types nothing. */
  readonly text: string;
}

/** A paste that has been silent for this long has lost its end marker, and Ctrl+C works again. */
const STALLED_PASTE_MS = 500;

/** Turns readline's keypresses into keys. All of a bracketed paste is one key. */
export class KeyDecoder {
  #paste: { text: string; heardAt: number } | undefined;

  decode(press: Keypress): Key | undefined {
    const paste = this.#paste;
    const key = keyOf(press);
    if (!paste) {
      if (press.name !== 'paste-start') return key;
      this.#paste = { text: '', heardAt: Date.now() };
      return undefined;
    }
    if (press.name === 'paste-end') {
      this.#paste = undefined;
      return { name: 'paste', text: plainText(paste.text) };
    }
    if (key.name === 'ctrl+c' && Date.now() - paste.heardAt > STALLED_PASTE_MS) return key;
    paste.text += press.sequence ?? '';
    paste.heardAt = Date.now();
    return undefined;
  }
}

function keyOf({ sequence = '', name = sequence, ctrl, meta }: Keypress): Key {
  // Readline marks a lone Esc as `meta` too.
  if (name === 'escape') return { name, text: '' };
  const modifier = ctrl ? 'ctrl+' : meta ? 'alt+' : '';
  return {
    name: modifier + (name === 'return' ? 'enter' : name),
    text: /\p{Cc}/u.test(sequence) ? '' : plainText(sequence),
  };
}
