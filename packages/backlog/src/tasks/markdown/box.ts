import type { TaskStatus, TextEdit } from '../task.js';
import type { Lines } from './lines.js';

/** A checkbox. `start` and `end` are the offsets of what is between its brackets. */
export interface Box {
  readonly mark: string;
  readonly status: TaskStatus;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

/** Not `[P]`, which is a label, nor `[x](url)`, which is a link. Prettier escapes the star. */
const BOX = /^\[( ?[xX✓✔] ?|[ \t]{0,3}|[-~/>])\](?![([:])(\\?\*(?=\s))?[ \t]*/u;
const STRUCK =
  /^(?:[\w.-]*\d[.:]?\s+)?(?:\[\w+\]\s+)*(?:\*\*)?(?:~~\S[^]*~~|~[^~\s][^~]*~\s*$|<(?:s|del|strike)>)/;

export function readBox(
  paragraph: string,
  lines: Lines,
  line: number,
): { box: Box; rest: string } | undefined {
  const [whole, mark = '', star] = BOX.exec(paragraph) ?? [];
  if (whole === undefined) return undefined;
  const rest = paragraph.slice(whole.length);
  const start = lines.offsetOf(line) + lines.at(line).indexOf('[') + 1;
  const status = /[x✓✔]/iu.test(mark)
    ? 'done'
    : isStruck(rest)
      ? 'skipped'
      : star
        ? 'optional'
        : 'open';
  return { box: { mark, status, line, start, end: start + mark.length }, rest };
}

export function isStruck(text: string): boolean {
  return STRUCK.test(text);
}

export function tick({ start, end }: Box, mark = 'x'): TextEdit {
  return { start, end, text: mark };
}
