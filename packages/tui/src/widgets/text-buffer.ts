import { characterAt, cut, widthOf } from '../text/layout.js';

export interface TextBuffer {
  readonly text: string;
  /** An index into `text`, between two characters. */
  readonly cursor: number;
}

/** Where a key would take the cursor. */
export type Motion = (buffer: TextBuffer) => number;

/** One line on the screen, and where it starts in the text. */
export interface TextRow {
  readonly start: number;
  readonly text: string;
}

export const left: Motion = ({ text, cursor }) => characterAt(text, Math.max(cursor - 1, 0)).start;
export const right: Motion = ({ text, cursor }) => characterAt(text, cursor).end;
export const lineStart: Motion = ({ text, cursor }) => text.slice(0, cursor).lastIndexOf('\n') + 1;
export const lineEnd: Motion = ({ text, cursor }) => `${text}\n`.indexOf('\n', cursor);
export const wordLeft: Motion = ({ text, cursor }) => {
  const before = text.slice(0, cursor).trimEnd();
  return Math.max(...[' ', '\t', '\n'].map((space) => before.lastIndexOf(space))) + 1;
};
export const wordRight: Motion = ({ text, cursor }) =>
  cursor + (/^\s*\S*/.exec(text.slice(cursor))?.[0].length ?? 0);

export function insert({ text, cursor }: TextBuffer, added: string): TextBuffer {
  return {
    text: text.slice(0, cursor) + added + text.slice(cursor),
    cursor: cursor + added.length,
  };
}

/** Removes the text between the cursor and `to`. */
export function erase({ text, cursor }: TextBuffer, to: number): TextBuffer {
  const start = Math.min(cursor, to);
  const end = Math.max(cursor, to);
  return { text: text.slice(0, start) + text.slice(end), cursor: start };
}

/**
 * Breaks the text into rows, after a space where there is one. A wrapping library would not do:
 * the cursor needs every character kept as it is, and each row's place in the text.
 */
export function rowsOf(text: string, width: number): TextRow[] {
  const rows: TextRow[] = [];
  let start = 0;
  // A tab takes one cell here, so that a place in a row is a place in the text.
  for (let rest of text.replaceAll('\t', ' ').split('\n')) {
    do {
      const head = cut(rest, width) || rest.slice(0, characterAt(rest, 0).end);
      const row = head === rest ? head : head.slice(0, head.lastIndexOf(' ') + 1) || head;
      rows.push({ start, text: row });
      start += row.length;
      rest = rest.slice(row.length);
    } while (rest !== '');
    start += 1;
  }
  return rows;
}

export function locate(rows: readonly TextRow[], cursor: number): { row: number; column: number } {
  const row = rows.findLastIndex(({ start }) => start <= cursor);
  const { start = 0, text = '' } = rows[row] ?? {};
  return { row, column: widthOf(text.slice(0, cursor - start)) };
}

/** The place `by` rows below the cursor; past the first or last row, that end of the text. */
export function rowsAway({ text, cursor }: TextBuffer, by: number, width: number): number {
  const rows = rowsOf(text, width);
  const { row, column } = locate(rows, cursor);
  const target = rows[row + by];
  if (!target) return by < 0 ? 0 : text.length;
  const place = target.start + cut(target.text, column).length;
  // The end of a wrapped row is the start of the next one, where the cursor would be shown.
  return place === rows[row + by + 1]?.start ? left({ text, cursor: place }) : place;
}
