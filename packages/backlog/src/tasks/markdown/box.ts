import { statusDescribed } from '../status.js';
import type { TaskStatus, TextEdit } from '../task.js';
import type { Lines } from '../text-lines.js';

/** A checkbox. `start` and `end` are the offsets of what is between its brackets. */
export interface Box {
  readonly mark: string;
  readonly status: TaskStatus;
  /** Its mark, if nothing says what that means. */
  readonly unknownStatus: string | undefined;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

/** What a file says of its own marks. */
export interface Legend {
  /** `undefined` for a mark that it explains in words that are not known. */
  readonly meanings: ReadonlyMap<string, TaskStatus | undefined>;
  /** The lines that explain, whose boxes are no tasks. */
  readonly lines: ReadonlySet<number>;
}

/** Not `[x](url)`, which is a link. Prettier escapes the star. */
const BOX = /^\[( ?[xX✓✔✅] ?|[ \t]{0,3}|[^\]\s])\](?![([:])(\\?\*(?=\s))?[ \t]*/u;
const STRUCK =
  /^(?:[\w.-]*\d[.:]?\s+)?(?:\[\w+\]\s+)*(?:\*\*)?(?:~~\S[^]*~~|~[^~\s][^~]*~\s*$|<(?:s|del|strike)>)/;
const TICKED = /[x✓✔✅]/iu;
/** Where no legend says otherwise, these are work under way, as Kiro's `[-]` is. */
const UNDER_WAY = /^[-~/>]$/;
const LEGEND_TITLE =
  /^[\s#*_>-]*(?:\w+ ){0,2}(?:legend|status key|markers|status values)[\s*_]*(?::|$)|^[\s#*_>]*key[\s*_]*:?[\s*_]*$/i;
const ENTRY = /(`?)(?:- )?\[([^\]])\]`?[^\p{L}\n[]{0,8}(\p{L}[^[`|]{0,80})/gu;

export function readLegend({ all }: Lines): Legend {
  const meanings = new Map<string, TaskStatus | undefined>();
  const lines = new Set<number>();
  let title = -Infinity;
  all.forEach((line, at) => {
    if (LEGEND_TITLE.test(line)) title = at;
    const isInLegend =
      lines.has(at - 1) ||
      at === title ||
      (at - title <= 3 && !lines.has(title) && !line.startsWith('#'));
    if (line.startsWith('#') && at !== title) title = -Infinity;
    if (!isInLegend && !line.includes('`')) return;
    for (const [, quote, mark = '', words = ''] of line.matchAll(ENTRY)) {
      const meaning = statusDescribed(isInLegend ? words : words.split(/\s/, 6).join(' '));
      // A task may mention a mark, and a list of tasks may follow a legend directly.
      if (
        isInLegend ? meanings.has(mark) && !quote : !quote || !meaning || /^\s*[-*+] \[/.test(line)
      )
        continue;
      if (isInLegend && mark === ' ' && meaning !== 'open' && !quote) continue;
      if (isInLegend) lines.add(at);
      // `[P]` is spec-kit's label for "parallel".
      if (!meanings.has(mark) && (meaning || !/\w/.test(mark))) meanings.set(mark, meaning);
    }
  });
  return { meanings, lines };
}

export function readBox(
  paragraph: string,
  lines: Lines,
  line: number,
  legend: Legend,
): { box: Box; rest: string } | undefined {
  const [whole, mark = '', star] = BOX.exec(paragraph) ?? [];
  if (whole === undefined || legend.lines.has(line)) return undefined;
  if (/[\p{L}\p{N}]/u.test(mark) && !TICKED.test(mark) && !legend.meanings.has(mark))
    return undefined;
  const rest = paragraph.slice(whole.length);
  const start = lines.offsetOf(line) + lines.at(line).indexOf('[') + 1;
  const meaning = meaningOf(mark, legend);
  const status =
    meaning !== 'done' && isStruck(rest)
      ? 'skipped'
      : meaning === 'open' && star
        ? 'optional'
        : meaning;
  const unknownStatus = status ? undefined : `[${mark}]`;
  return {
    box: {
      mark,
      status: status ?? 'on_hold',
      unknownStatus,
      line,
      start,
      end: start + mark.length,
    },
    rest,
  };
}

function meaningOf(mark: string, { meanings }: Legend): TaskStatus | undefined {
  if (TICKED.test(mark)) return 'done';
  if (mark.trim() === '') return 'open';
  if (meanings.has(mark)) return meanings.get(mark);
  return UNDER_WAY.test(mark) ? 'open' : undefined;
}

export function isStruck(text: string): boolean {
  return STRUCK.test(text);
}

export function tick({ start, end }: Box, mark = 'x'): TextEdit {
  return { start, end, text: mark };
}
