import { fit, pad, widthOf, wrapProse } from './layout.js';
import { paint, type Tone } from './style.js';

export type Cell = string | { readonly text: string; readonly tone: Tone | undefined };

const GAP = '  ';
/** What the last column keeps when the others would like it all. */
const LAST_COLUMN_SHARE = 0.3;

/**
 * Lays out rows in `width` cells, and returns the function that draws one. The widest columns
 * shrink first, so that short ones stay whole, and a column that is empty takes no room.
 */
export function table(
  rows: readonly (readonly Cell[])[],
  width: number,
): (row: readonly Cell[]) => string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(fit(textOf(cell), width)));
    });
  }
  const reserved = Math.min(widths.pop() ?? 0, Math.floor(width * LAST_COLUMN_SHARE));
  const used = (): number => widths.reduce((sum, each) => sum + (each && each + GAP.length), 0);
  while (used() + reserved > width && Math.max(...widths) > 1) {
    const widest = Math.max(...widths);
    widths[widths.lastIndexOf(widest)] = widest - 1;
  }
  widths.push(width - used());

  return (row) =>
    row
      .flatMap((cell, column) => {
        const room = widths[column] ?? 0;
        const tone = typeof cell === 'string' ? undefined : cell.tone;
        return room > 0 ? pad(paint(tone, fit(textOf(cell), room)), room) : [];
      })
      .join(GAP)
      .trimEnd();
}

function textOf(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text;
}

const LABEL_WIDTH = 10;

/** Plain texts beside their label. With no text, there is no line. */
export function labelled(
  label: string,
  texts: readonly (string | null | undefined)[],
  width: number,
  tone?: Tone,
): string[] {
  return texts
    .flatMap((text) => (text ? wrapProse(text.replaceAll('\t', '  '), width - LABEL_WIDTH) : []))
    .map((line, at) => paint('faint', pad(at === 0 ? label : '', LABEL_WIDTH)) + paint(tone, line));
}
