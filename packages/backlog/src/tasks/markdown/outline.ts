// The parser decides what is a heading, an item, code or a comment. Text is taken from the lines themselves.
import MarkdownIt from 'markdown-it';
import { countMatches, requireAtMost } from '../limits.js';
import { frontMatterEnd } from '../records/front-matter.js';
import { Lines, type Span } from '../text-lines.js';
import { readBox, readLegend, type Box } from './box.js';

export interface Heading extends Span {
  readonly level: number;
  /** After any box. */
  readonly text: string;
  readonly box: Box | undefined;
}

export interface Item extends Span {
  /** Its first paragraph, after any box. */
  readonly text: string;
  readonly box: Box | undefined;
  readonly parent: Item | undefined;
  readonly isQuoted: boolean;
}

export interface Outline {
  readonly lines: Lines;
  readonly headings: readonly Heading[];
  /** At every depth, in the file's order. */
  readonly items: readonly Item[];
  /** At every depth but in quotes. The parser takes a table for one. */
  readonly paragraphs: readonly Span[];
  /** Lines that start with an open box which Markdown does not take for one. */
  readonly nearMisses: readonly number[];
}

const NEAR_MISS = /^\s*(?:[-*+•–—]\s*)?\[ \]\s*\S/;
const parser = new MarkdownIt('commonmark', { maxNesting: 100 }).disable(['inline', 'text_join']);

// Asked first at every block, so that a huge list is refused long before it has been parsed.
parser.block.ruler.before('code', 'limit', ({ env }) => {
  requireAtMost('items and paragraphs', ++(env as { blocks: number }).blocks);
  return false;
});

export function outlineOf(text: string): Outline {
  requireAtMost('unindented boxes', countMatches(text, /^[-*+] \[.\]/gm));
  const lines = new Lines(text);
  lines.blankUpTo(frontMatterEnd(lines));
  const tokens = parser.parse(lines.all.join('\n'), { blocks: 0 });
  const legend = readLegend(lines);
  const headings: Heading[] = [];
  const items: Item[] = [];
  const paragraphs: Span[] = [];
  const nearMisses: number[] = [];
  const open: Item[] = [];
  let quotes = 0;
  tokens.forEach(({ type, map, level, tag, content, nesting }, at) => {
    const [start, end] = map ?? [0, 0];
    if (tag === 'blockquote') quotes += nesting;
    else if (type === 'list_item_close') open.pop();
    else if (type === 'paragraph_open' && quotes === 0) paragraphs.push({ start, end });
    else if (type === 'heading_open' && level === 0) {
      const written = tokens[at + 1]?.content ?? '';
      const { box, rest = written } = readBox(written, lines, start, legend) ?? {};
      headings.push({ start, end, level: Number(tag.slice(1)), text: rest, box });
    } else if (type === 'list_item_open') {
      const first =
        tokens[at + 1]?.nesting === 1 && tokens[at + 2]?.type === 'inline'
          ? tokens[at + 2]
          : undefined;
      const boxed = first && readBox(first.content, lines, first.map?.[0] ?? start, legend);
      const { box, rest = first?.content ?? '' } = boxed ?? {};
      const item = { start, end, text: rest, box, parent: open.at(-1), isQuoted: quotes > 0 };
      items.push(item);
      open.push(item);
    } else if (
      type === 'inline' ||
      (type === 'html_block' && !/<(?:!--|pre|script)/i.test(content))
    ) {
      content.split('\n').forEach((line, below) => {
        const isRead = [open.at(-1), headings.at(-1)].some(
          (each) => each?.box?.line === start + below,
        );
        if (NEAR_MISS.test(line) && !isRead && !legend.lines.has(start + below))
          nearMisses.push(start + below);
      });
    }
  });
  return { lines, headings, items, paragraphs, nearMisses };
}
