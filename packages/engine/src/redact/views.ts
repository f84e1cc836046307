// eslint-disable-next-line no-control-regex -- a colour code, or the start of one at the very end
const COLOUR = /\x1b(?:\[[\d;]*(?:[mK]|$)|$)/g;

/** One way to read a text, and the way back from a position in it. */
export interface View {
  readonly text: string;
  readonly origin: (index: number) => number;
}

/** The text itself, and as a terminal shows it: `grep --color` puts codes in the middle of a secret. */
export function viewsOf(text: string): View[] {
  const asItIs: View = { text, origin: (index) => index };
  if (!text.includes('\x1b')) return [asItIs];
  const origin = (index: number): number => {
    let position = index;
    for (const code of text.matchAll(COLOUR)) {
      if (code.index > position) break;
      position += code[0].length;
    }
    return position;
  };
  return [asItIs, { text: text.replace(COLOUR, ''), origin }];
}
