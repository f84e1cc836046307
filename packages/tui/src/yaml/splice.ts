// Each function rewrites the few characters of one entry, and leaves every other byte alone.
import { toYaml } from '@cli-router/core';
import { isMap } from 'yaml';
import type { Collection, Source, Span } from './source.js';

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
  index: number,
  entry: NewEntry,
): string {
  const span = source.span(within, index);
  const text = render(source, within, entry);
  if (within.flow) return source.replace(span, text);
  // A comment goes on the entry's first line; after a block of text it would become part of it.
  const end = source.lineEnd(span.end);
  const header = /^[^#\n]*: +[|>][-+\d]*( +#.*)/.exec(source.text.slice(span.start, span.end));
  const comment = header?.[1] ?? source.text.slice(span.end, end);
  return source.replace(
    { ...span, end },
    text.replace(/$/m, () => comment),
  );
}

export function insertEntry(
  source: Source,
  within: Collection,
  index: number,
  entry: NewEntry,
): string {
  const text = render(source, within, entry);
  const at = (offset: number, added: string): string =>
    source.replace({ start: offset, end: offset }, added);
  if (within.items.length === 0) return at(within.range[0] + 1, text);
  const separator = within.flow ? ', ' : lineBreak(source, within);
  if (index === 0) return at(source.span(within, 0).start, text + separator);
  const { end } = source.span(within, index - 1);
  return at(within.flow ? end : source.lineEnd(end), separator + text);
}

/** The comment lines around the entry stay, since there is no telling what they are about. */
export function removeEntry(source: Source, within: Collection, index: number): string {
  const { start, end } = source.span(within, index);
  const hasNext = index + 1 < within.items.length;
  const startsLine = source.text.slice(source.lineStart(start), start).trim() === '';
  if (!within.flow && startsLine) {
    const lines = { start: source.lineStart(start), end: source.lineEnd(end) + 1 };
    const isSetApart =
      source.text.slice(0, lines.start).endsWith('\n\n') && source.text[lines.end] === '\n';
    return source.replace({ ...lines, end: lines.end + Number(isSetApart) }, '');
  }
  if (hasNext) return source.replace({ start, end: source.span(within, index + 1).start }, '');
  return source.replace({ start: index > 0 ? source.span(within, index - 1).end : start, end }, '');
}

/** Swaps an entry with the next one. The comments on it and just above it go with it. */
export function swapEntries(source: Source, within: Collection, index: number): string {
  const first = withComments(source, within, index);
  const second = withComments(source, within, index + 1);
  const slice = (start: number, end: number): string => source.text.slice(start, end);
  return source.replace(
    { start: first.start, end: second.end },
    slice(second.start, second.end) +
      slice(first.end, second.start) +
      slice(first.start, first.end),
  );
}

function withComments(source: Source, within: Collection, index: number): Span {
  const span = source.span(within, index);
  if (within.flow) return span;
  const floor = index === 0 ? 0 : source.span(within, index - 1).end;
  let start = source.lineStart(span.start);
  while (start > floor) {
    const above = source.lineStart(start - 1);
    if (above < floor || !source.text.slice(above, start).trimStart().startsWith('#')) break;
    start = above;
  }
  return { start, end: source.lineEnd(span.end) };
}

function render(source: Source, within: Collection, { key, value, style }: NewEntry): string {
  if (within.flow || style === 'inline') {
    const lead = isMap(within) ? `${inline(key)}: ` : within.flow ? '' : '- ';
    return lead + inline(value);
  }
  const text = toYaml(isMap(within) ? { [key]: value } : [value]).slice(0, -1);
  return text.replace(/\n(?=[^\n])/g, lineBreak(source, within));
}

function lineBreak(source: Source, within: Collection): string {
  const { start } = source.span(within, 0);
  return `\n${' '.repeat(start - source.lineStart(start))}`;
}
