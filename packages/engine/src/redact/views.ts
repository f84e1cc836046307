/** The escape character, as it is and as JSON spells it. */
const ESCAPE = String.raw`(?:\x1b|\\u001[bB])`;
/** A terminal's control sequence, or the start of one at the very end. */
const CODE = new RegExp(
  String.raw`${ESCAPE}(?:\[[0-?]*[ -/]*(?:[@-~]|$)|[ -/]*(?:[0-~]|$))|\\(?:u(?:0(?:01?)?)?)?$`,
  'g',
);

/** One way to read a text, and the way back from a position in it. */
export interface View {
  readonly text: string;
  readonly origin: (index: number) => number;
}

/** The text itself, and as a terminal shows it: `grep --color` puts codes in the middle of a secret. */
export function viewsOf(text: string): View[] {
  const asItIs: View = { text, origin: (index) => index };
  // Where each code was cut from the shown text, and how much had been cut by then.
  const cuts: { readonly at: number; readonly total: number }[] = [];
  const shown = text.replace(CODE, (code, index: number) => {
    const earlier = cuts.at(-1)?.total ?? 0;
    cuts.push({ at: index - earlier, total: earlier + code.length });
    return '';
  });
  const origin = (index: number): number => {
    let [low, high] = [0, cuts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((cuts[middle]?.at ?? 0) <= index) low = middle + 1;
      else high = middle;
    }
    return index + (cuts[low - 1]?.total ?? 0);
  };
  return cuts.length === 0 ? [asItIs] : [asItIs, { text: shown, origin }];
}
