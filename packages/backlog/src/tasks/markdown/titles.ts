import type { Item } from './outline.js';

const NUMBER = /^(\d+(?:\.\d+)*[a-z]?)([.):]?)\s+(?=\S)/;
const CODE = /^\[?(([A-Z]{1,10}-?|t)\d+(?:\.\d+)*[a-z]?)\]?([.:]?)\s+(?=\S)/;
/** spec-kit's marks for "parallel" and for the story. */
const LABELS = /^(?:\[\w+\]\s+)+/;
const NEEDS = /\s?\((?:depends(?: on)?|blocked by|after|requires|needs)\b:?([^()]*)\)/i;
const TAG = /\s#([A-Za-z]{1,10}-?\d+)$/;
const FULL_LINE = 70;

export interface Label {
  readonly id: string | undefined;
  readonly title: string;
  /** With its tag and its dependencies. */
  readonly writtenTitle: string;
  /** What it says that it depends on. */
  readonly needs: string;
  /** spec-kit's labels, such as `[P] [US1]`. */
  readonly marks: string;
  /** How many of the item's lines the title takes. */
  readonly lines: number;
}

/** The id and the title of each item. "404 page" and "S3 upload" have no id, unless their neighbours show otherwise. */
export function labelsOf(items: readonly Item[]): Map<Item, Label> {
  const firsts = items.map((item) => ({ item, ...firstSentence(item.text) }));
  const numbers = firsts.map(({ text }) => NUMBER.exec(text)?.[1]);
  const parents = new Set(numbers.map((number) => number?.replace(/\.?\d+$/, '')));
  const isAllNumbered = numbers.length > 1 && !numbers.includes(undefined);
  const prefixes = new Map<string | undefined, Set<string | undefined>>();
  for (const { text } of firsts) {
    const [, code, prefix] = CODE.exec(text) ?? [];
    prefixes.set(prefix, (prefixes.get(prefix) ?? new Set()).add(code));
  }

  const idIn = (text: string): RegExpExecArray | null => {
    const number = NUMBER.exec(text);
    const code = CODE.exec(text);
    if (number)
      return isAllNumbered || parents.has(number[1]) || /[.):]/.test(number[0]) ? number : null;
    const isSure = /^\[?(?:T-?\d\d|\D+0\d)|:\s+$/.test(code?.[0] ?? '');
    return isSure || (prefixes.get(code?.[2])?.size ?? 0) > 1 ? code : null;
  };
  return new Map(
    firsts.map(({ item, text, lines }) => {
      const found = idIn(text);
      const rest = text.slice(found?.[0].length);
      const writtenTitle = (found ? plainTitle(rest.replace(LABELS, '')) : '') || text;
      const [clause = '', needs = ''] = NEEDS.exec(writtenTitle) ?? [];
      const [tag = '', tagId] = (found ? null : TAG.exec(writtenTitle)) ?? [];
      // A clause that names more than ids tells the agent something, and so stays.
      const isBare = /^(?:[\s,#-]|and\b|[A-Z]*\d)*$/.test(needs);
      const title = writtenTitle
        .slice(0, writtenTitle.length - tag.length)
        .replace(isBare ? clause : '', '');
      const marks = LABELS.exec(rest)?.[0] ?? '';
      return [
        item,
        {
          id: found?.[1] ?? tagId,
          title: title || writtenTitle,
          writtenTitle,
          needs,
          marks,
          lines,
        },
      ];
    }),
  );
}

/** Without comments, and without the bold or the dash that it starts with. */
export function plainTitle(text: string): string {
  return text
    .replace(/(`[^`]*`)|<!--[^<]*?-->/g, '$1')
    .replace(/^\*\*(\S.*?)\*\*/, '$1')
    .replace(/^[-–—]\s+/, '')
    .trim();
}

/** A title may be wrapped, but a line that starts a new sentence is detail. */
function firstSentence(paragraph: string): { text: string; lines: number } {
  const lines = paragraph.split('\n');
  const end = lines.findIndex((line, at) => {
    const above = lines[at - 1];
    if (above === undefined) return false;
    return (
      /(?:[.!?:\\]| {2})$/.test(above) || !(/^\s*\p{Ll}/u.test(line) || above.length >= FULL_LINE)
    );
  });
  const kept = end === -1 ? lines : lines.slice(0, end);
  return { text: plainTitle(kept.map((line) => line.trim()).join(' ')), lines: kept.length };
}
