// Text from outside reaches the screen through `fit` or `wrap`, which strip control sequences.
import { inspect, styleText } from 'node:util';
import { oneLine, plainText } from '@cli-router/core/internal';
import widthOf from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';

export { widthOf };

const graphemes = new Intl.Segmenter();
/** More UTF-16 units than one cell of any real text holds. It keeps the work on huge lines small. */
const UNITS_PER_CELL = 16;

/** The start and end of the user-perceived character that holds `index`. */
export function characterAt(text: string, index: number): { start: number; end: number } {
  const found = graphemes.segment(text).containing(index);
  const start = found?.index ?? index;
  return { start, end: start + (found?.segment.length ?? 0) };
}

/** The longest start of `text` that takes at most `width` cells, in whole characters. */
export function cut(text: string, width: number): string {
  const head = text.slice(0, Math.max(width, 0) * UNITS_PER_CELL);
  if (widthOf(head) <= width) return head;
  let fits = 0;
  let tooLong = head.length;
  while (tooLong - fits > 1) {
    const middle = Math.floor((fits + tooLong) / 2);
    if (widthOf(head.slice(0, middle)) <= width) fits = middle;
    else tooLong = middle;
  }
  return head.slice(0, characterAt(head, fits).start);
}

/** Plain text on one line of at most `width` cells. */
export function fit(text: string, width: number): string {
  if (width < 1) return '';
  const line = oneLine(text, width * 4);
  return widthOf(line) <= width ? line : `${cut(line, width - 1)}…`;
}

/** Plain text as lines of at most `width` cells. */
export function wrap(text: string, width: number): string[] {
  const plain = plainText(text).replaceAll('\t', '    ');
  return wrapAnsi(plain, Math.max(width, 2), { hard: true, trim: false }).split('\n');
}

/** Like `wrap`, for sentences: no line starts with the space at which it was broken. */
export function wrapProse(text: string, width: number): string[] {
  return wrapAnsi(plainText(text), Math.max(width, 2), { hard: true }).split('\n');
}

/** Drops what overflows a line that is already painted. */
export function clip(line: string, width: number): string {
  const options = { hard: true, wordWrap: false, trim: false };
  return wrapAnsi(line, Math.max(width, 2), options).split('\n', 1).join('');
}

export function pad(text: string, width: number): string {
  return text + ' '.repeat(Math.max(width - widthOf(text), 0));
}

/** At most `count` lines, the last of which is `…` if there were more. */
export function firstLines(lines: readonly string[], count: number): readonly string[] {
  if (lines.length <= count) return lines;
  return count > 1 ? [...lines.slice(0, count - 1), '…'] : lines.slice(0, Math.max(count, 0));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** The first of `total` lines to show, so that line `focus` is as near the middle as can be. */
export function windowStart(total: number, height: number, focus: number): number {
  return clamp(focus - Math.floor(height / 2), 0, total - height);
}

/** The colours come from the user's palette. */
const TONES = {
  strong: 'bold',
  faint: 'dim',
  bad: 'red',
  good: 'green',
  warning: 'yellow',
  accent: 'cyan',
} as const;

export type Tone = keyof typeof TONES;

/** Views always paint; the terminal takes the colour off again where it is not wanted. */
export function paint(tone: Tone | undefined, text: string): string {
  if (tone === undefined || text === '') return text;
  return styleText(TONES[tone], text, { validateStream: false });
}

const CODES = Object.values(TONES).flatMap((style) => inspect.colors[style] ?? []);
const TONE_CODE = new RegExp(`(\x1b\\[(?:${CODES.join('|')})m)`);

/** Removes whatever could drive a terminal, but for what `paint` adds. */
export function onlyTones(text: string): string {
  return text
    .split(TONE_CODE)
    .map((part, index) => (index % 2 === 1 ? part : plainText(part)))
    .join('');
}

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
