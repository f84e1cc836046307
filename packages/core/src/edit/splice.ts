// Each function rewrites the few characters of one entry, and leaves every other byte alone.
import type { Collection, Entry, Span } from '../yaml/nodes.js';
import { toYaml } from '../yaml/records.js';
import type { Source } from './source.js';

/** `inline` is one line of flow style, which is plainer to look at but valid anywhere. */
export type Style = 'block' | 'inline';

export interface NewEntry {
  readonly key: string | number;
  readonly value: unknown;
  readonly style: Style;
}

export function inline(value: unknown): string {
  return toYaml([value], 'flow').trim().slice(1, -1);
}

export function replaceEntry(
  source: Source,
  within: Collection,
  old: Entry,
  entry: NewEntry,
): string {
  const header = old.value.kind === 'scalar' ? old.value.comment : undefined;
  const oneLine = header === undefined ? valueInPlace(source, within, old, entry) : undefined;
  if (oneLine !== undefined) return source.write(old.value, oneLine);
  const text = render(source, within, entry);
  if (within.isFlow) return source.write(old, text);
  // A comment goes on the entry's first line; after a block of text it would become part of it.
  const end = source.lineEnd(old.end);
  const comment = header ?? source.slice(old.end, end);
  return source.write(
    { start: old.start, end },
    text.replace(/$/m, () => comment),
  );
}

/** The new value, if it can stand where the old one does and leave the key as it is written. */
function valueInPlace(
  source: Source,
  within: Collection,
  { start, value: old }: Entry,
  { value, style }: NewEntry,
): string | undefined {
  const isBlock = 'entries' in old && !old.isFlow;
  if (isBlock || old.start === old.end || old.start > source.lineEnd(start)) return undefined;
  if (within.isFlow || style === 'inline' || 'entries' in old) return inline(value);
  const text = toYaml([value]).slice('- '.length, -1);
  return typeof value === 'object' || text.includes('\n') ? undefined : text;
}

export function insertEntry(
  source: Source,
  within: Collection,
  index: number,
  entry: NewEntry,
): string {
  const text = render(source, within, entry);
  const at = (offset: number, added: string): string =>
    source.write({ start: offset, end: offset }, added);
  const first = within.entries[0];
  const previous = within.entries.slice(0, index).at(-1);
  if (!first) return at(within.end - 1, text);
  const separator = within.isFlow ? ', ' : lineBreak(source, first);
  if (!previous) return at(first.start, text + separator);
  return at(within.isFlow ? previous.end : source.lineEnd(previous.end), separator + text);
}

/** The comment lines around the entry stay, since there is no telling what they are about. */
export function removeEntry(source: Source, { entries, isFlow }: Collection, entry: Entry): string {
  const { start, end } = entry;
  const lines = { start: source.lineStart(start), end: source.nextLineStart(end) };
  if (!isFlow && source.slice(lines.start, start).trim() === '') {
    const isSetApart =
      /\n\r?\n$/.test(source.slice(0, lines.start)) && source.lineEnd(lines.end) === lines.end;
    if (isSetApart) lines.end = source.nextLineStart(lines.end);
    return source.replace(lines, '');
  }
  const index = entries.indexOf(entry);
  const previous = entries[index - 1];
  const next = entries[index + 1];
  const gap = next
    ? { start: end, end: next.start }
    : { start: previous?.end ?? start, end: start };
  if (isFlow && (source.slice(gap.start, gap.end).includes('#') || entries.length === 1)) {
    const comma = /^\s*,/.exec(source.text.slice(end))?.[0] ?? '';
    return source.replace({ start, end: end + comma.length }, '');
  }
  if (!isFlow && next && /^\s*#/m.test(source.slice(lines.end, next.start))) {
    return source.replace({ start, end: source.lineEnd(end) }, '');
  }
  return source.replace({ start: Math.min(start, gap.start), end: Math.max(end, gap.end) }, '');
}

/** Swaps an entry with the next one. The comments on it and just above it go with it. */
export function swapEntries(source: Source, within: Collection, index: number): string {
  const [first, second] = [index, index + 1].map((at) => withComments(source, within, at));
  if (!first || !second) return source.text;
  return source.replace(
    { start: first.start, end: second.end },
    source.slice(second.start, second.end) +
      source.slice(first.end, second.start) +
      source.slice(first.start, first.end),
  );
}

function withComments(source: Source, within: Collection, index: number): Span | undefined {
  const entry = within.entries[index];
  if (!entry || within.isFlow) return entry;
  const floor = within.entries[index - 1]?.end ?? 0;
  let start = source.lineStart(entry.start);
  while (start > floor) {
    const above = source.lineStart(start - (source.text.startsWith('\r\n', start - 2) ? 2 : 1));
    if (above < floor || !source.slice(above, start).trimStart().startsWith('#')) break;
    start = above;
  }
  return { start, end: source.lineEnd(entry.end) };
}

function render(source: Source, within: Collection, { key, value, style }: NewEntry): string {
  const [first] = within.entries;
  if (!first || within.isFlow || style === 'inline') {
    const lead = within.kind === 'map' ? `${inline(key)}: ` : within.isFlow ? '' : '- ';
    return lead + inline(value);
  }
  const text = toYaml(within.kind === 'map' ? { [key]: value } : [value]).slice(0, -1);
  return text.replace(/\n(?=[^\n])/g, lineBreak(source, first));
}

/** Starts a line at the indent of `entry`. */
function lineBreak(source: Source, { start }: Entry): string {
  return `\n${' '.repeat(start - source.lineStart(start))}`;
}
