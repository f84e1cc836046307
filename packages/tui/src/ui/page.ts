import type { Frame, Size } from '../terminal/display.js';
import { clip, firstLines, fit, pad, paint, table, widthOf, wrapProse } from '../text/layout.js';
import type { KeyHelp, Notice } from './screen.js';

const MARGIN = ' ';
const SEPARATOR = '  ';
const HEADER_HEIGHT = 2;
const MOST_NOTICE_LINES = 4;

/** What surrounds every screen: the title above; a notice and the key hints below. */
export class Page {
  /** The room that is left for the screen's own view. */
  readonly area: Size;
  readonly #size: Size;
  readonly #footer: readonly string[];

  constructor(size: Size, keys: readonly KeyHelp[], notice: Notice | undefined) {
    const width = Math.max(size.width - 2 * MARGIN.length, 2);
    const message = firstLines(wrapProse(notice?.text ?? '', width), MOST_NOTICE_LINES);
    this.#size = size;
    this.#footer = [...message.map((line) => paint(notice?.tone, line)), hintLine(keys, width)];
    this.area = { width, height: Math.max(size.height - HEADER_HEIGHT - this.#footer.length, 1) };
  }

  around(body: Frame, title: readonly string[], aside: string): Frame {
    const { width, height } = this.area;
    const right = fit(aside, Math.floor(width / 2));
    const left = fit(['CLI-Router', ...title].join(' › '), width - widthOf(right) - 1);
    const lines = [
      pad(paint('strong', left), width - widthOf(right)) + paint('faint', right),
      paint('faint', '─'.repeat(width)),
      ...Array.from({ length: height }, (_, row) => body.lines[row] ?? ''),
      ...this.#footer,
    ];
    return {
      lines: lines.slice(0, this.#size.height).map((line) => MARGIN + clip(line, width)),
      cursor: body.cursor && {
        row: body.cursor.row + HEADER_HEIGHT,
        column: body.cursor.column + MARGIN.length,
      },
    };
  }
}

/** The hints that fit on one line. The last one, which leads to the rest, always stays. */
function hintLine(keys: readonly KeyHelp[], width: number): string {
  const hints = keys.flatMap((key) =>
    key.hint === undefined || key.isOfUse?.() === false
      ? []
      : `${paint('accent', labelOf(key))} ${paint('faint', key.hint)}`,
  );
  while (hints.length > 1 && widthOf(hints.join(SEPARATOR)) > width) hints.splice(-2, 1);
  return hints.join(SEPARATOR);
}

export function helpLines(keys: readonly KeyHelp[], width: number): string[] {
  const rows = keys.flatMap((key) =>
    key.help === undefined ? [] : [[{ text: labelOf(key), tone: 'accent' } as const, key.help]],
  );
  return rows.map(table(rows, width));
}

function labelOf({ label, keys: [name] }: KeyHelp): string {
  if (label !== undefined) return label;
  if (name === 'escape') return 'Esc';
  return name.length === 1 ? name : name.replace(/\b\w/g, (letter) => letter.toUpperCase());
}
