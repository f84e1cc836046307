// A file for each task, as Backlog.md keeps them: the fields are its front matter, and the rest is detail.
import { FAILSAFE_SCHEMA, load, loadAll, YAMLException } from 'js-yaml';
import { isMapping, oneLine } from '@cli-router/core/internal';
import { sortedBy, TaskFileError, type Draft, type Drafts } from '../draft.js';
import type { TextEdit } from '../task.js';
import { Lines, type Span } from '../text-lines.js';
import {
  fieldFor,
  priorityRank,
  readRecords,
  textOf,
  type Field,
  type TaskRecord,
} from './record.js';

export interface TaskPage extends TaskRecord, Pick<Draft, 'detail' | 'ticks' | 'file'> {}

const FENCE = /^(---|\+\+\+)[ \t]*$/;
const OPEN_BOX = /^\s*(?:[-*+]|\d+[.)])\s+\[(?= \])/;

/** The line after the front matter, or 0. Two rules with tasks between them are not front matter, which starts with a key. */
export function frontMatterEnd({ all }: Lines): number {
  const top = all.findIndex((line) => line.trim() !== '');
  const fence = FENCE.exec(all[top] ?? '')?.[1];
  const first = all.find((line, at) => at > top && /^[^#\s]/.test(line)) ?? '';
  if (fence === undefined || !/^(?!-)["']?[\w -]+["']?\s*[:=]/.test(first)) return 0;
  return all.findIndex((line, at) => at > top && [fence, '...'].includes(line.trimEnd())) + 1;
}

/** A file that has front matter with a status. */
interface Unparsed {
  readonly file: string | undefined;
  readonly lines: Lines;
  /** The lines between the fences. */
  readonly matter: Span;
}

/** `undefined` unless the front matter has a status, and it or the first heading a title. */
export function readPage(text: string): TaskPage | undefined {
  const found = findMatter(text);
  return found && toPage(found, parseMatter(found));
}

function findMatter(text: string, file?: string): Unparsed | undefined {
  const lines = new Lines(text);
  const top = lines.all.findIndex((line) => line.trim() !== '');
  const matter = { start: top + 1, end: Math.max(frontMatterEnd(lines) - 1, 0) };
  const hasStatus = lines.all
    .slice(matter.start, matter.end)
    .some((line) => /^status\s*:/i.test(line));
  return lines.at(top).startsWith('-') && hasStatus ? { file, lines, matter } : undefined;
}

function toPage({ file, lines, matter }: Unparsed, values: unknown): TaskPage | undefined {
  const end = matter.end + 1;
  const fields = Object.entries(isMapping(values) ? values : {}).map(([name, value]): Field => {
    const items = Array.isArray(value)
      ? value.filter((item) => typeof item === 'string')
      : undefined;
    const own = items?.join('\n') ?? (typeof value === 'string' ? value.trim() : '');
    const isItsLine = (line: string, at: number): boolean =>
      at >= matter.start && /^["']?(.*?)["']?\s*:/.exec(line)?.[1] === name;
    const set = (word: string): TextEdit => valueEdit(lines, lines.all.findIndex(isItsLine), word);
    return { name, text: own, items, set };
  });
  const heading = lines.all.slice(end).find((line) => line.startsWith('# '));
  if (heading !== undefined) fields.push({ name: 'title', text: heading.slice(2).trim() });
  const page = {
    fields,
    line: 1,
    file,
    detail: lines.textOf([{ start: end, end: lines.length }]),
    ticks: boxTicks(lines, end),
  };
  return fieldFor(page, 'title')?.text ? page : undefined;
}

/** The tasks of a folder, from the text of each of its files. */
export function readFolder(texts: ReadonlyMap<string, string>): Drafts {
  const found = [...texts].flatMap(([file, text]) => findMatter(text, file) ?? []);
  const values = parseTogether(found) ?? found.map(parseMatter);
  const pages = found.flatMap((each, at) => toPage(each, values[at]) ?? []);
  const read = new Set(pages.map(({ file }) => file));
  const others = [...texts.keys()].filter((file) => !read.has(file));
  const why = 'no front matter with a title and a status';
  if (pages.length === 0)
    throw new TaskFileError(`is a folder, and its Markdown files have ${why}. Name one task file.`);
  const warnings =
    others.length > 0
      ? [`these have ${why}, and will not be run: ${oneLine(others.join(', '), 300)}`]
      : [];
  return { format: 'files', drafts: readPages(pages), warnings };
}

/** In the order of Backlog.md's board: by ordinal, then priority, then the order given. */
export function readPages(pages: readonly TaskPage[]): Draft[] {
  const sorted = sortedBy(pages, (page) => [
    Number(textOf(page, 'ordinal')) || Number.MAX_SAFE_INTEGER,
    textOf(page, 'priority') ? priorityRank(textOf(page, 'priority')) : Number.MAX_SAFE_INTEGER,
  ]);
  return readRecords(sorted).map((draft, at) => {
    const { detail = '', ticks = [], file } = sorted[at] ?? {};
    return {
      file,
      ...draft,
      detail: [draft.detail, detail].filter(Boolean).join('\n\n'),
      ticks: draft.status === 'done' ? [] : [...draft.ticks, ...ticks],
    };
  });
}

/** Starting the parser costs more than a file does. `undefined` if one of them is at fault. */
function parseTogether(files: readonly Unparsed[]): unknown[] | undefined {
  try {
    const stream = files.map((each) => `---\n${yamlOf(each)}\n`).join('');
    const values = loadAll(stream, { schema: FAILSAFE_SCHEMA });
    return values.length === files.length ? values : undefined;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return undefined;
  }
}

function parseMatter(unparsed: Unparsed): unknown {
  try {
    return load(yamlOf(unparsed), { schema: FAILSAFE_SCHEMA });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const place = unparsed.file === undefined ? '' : `${unparsed.file}: `;
    throw new TaskFileError(`${place}invalid front matter: ${oneLine(error.reason, 100)}`);
  }
}

/** Backlog.md itself accepts `assignee: @name`, which YAML does not. */
function yamlOf({ lines, matter }: Unparsed): string {
  return lines.all
    .slice(matter.start, matter.end)
    .filter((line) => !/^(?:assignee|reporter):.*@/.test(line))
    .join('\n');
}

/** Any quotes and comment stay. */
function valueEdit(lines: Lines, line: number, word: string): TextEdit {
  const [, lead = '', old = ''] = /^([^:]*:[ \t]*["']?)([^"'#]*)/.exec(lines.at(line)) ?? [];
  const start = lines.offsetOf(line) + lead.length;
  return { start, end: start + old.trimEnd().length, text: lead.endsWith(':') ? ` ${word}` : word };
}

function boxTicks(lines: Lines, from: number): Draft['ticks'] {
  let isFenced = false;
  return lines.all.flatMap((item, line) => {
    if (/^\s*(?:```|~~~)/.test(item)) isFenced = !isFenced;
    const lead = line < from || isFenced ? undefined : OPEN_BOX.exec(item)?.[0];
    const start = lines.offsetOf(line) + (lead?.length ?? 0);
    return lead === undefined ? [] : { start, end: start + 1, text: 'x', item };
  });
}
