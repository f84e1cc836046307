// A file for each task, as Backlog.md keeps them: the fields are its front matter, and the rest is detail.
import { FAILSAFE_SCHEMA, load, YAMLException } from 'js-yaml';
import { isMapping, oneLine } from '@cli-router/core/internal';
import { sortedBy, TaskFileError, type Draft, type Drafts } from '../draft.js';
import type { TextEdit } from '../task.js';
import { Lines } from '../text-lines.js';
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

/** `undefined` unless the front matter has a status, and it or the first heading a title. */
export function readPage(text: string, file?: string): TaskPage | undefined {
  const lines = new Lines(text);
  const end = frontMatterEnd(lines);
  const top = lines.all.findIndex((line) => line.trim() !== '');
  const matter = lines.all.slice(top + 1, Math.max(end - 1, 0));
  if (!lines.at(top).startsWith('-') || !matter.some((line) => /^status\s*:/i.test(line)))
    return undefined;
  const fields = Object.entries(parseYaml(matter)).map(([name, value]): Field => {
    const items = Array.isArray(value)
      ? value.filter((item) => typeof item === 'string')
      : undefined;
    const own = items?.join('\n') ?? (typeof value === 'string' ? value.trim() : '');
    const isItsLine = (line: string): boolean => /^["']?(.*?)["']?\s*:/.exec(line)?.[1] === name;
    const set = (word: string): TextEdit =>
      valueEdit(lines, top + 1 + matter.findIndex(isItsLine), word);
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
  const others: string[] = [];
  const pages = [...texts].flatMap(([file, text]) => {
    try {
      const page = readPage(text, file);
      if (!page) others.push(file);
      return page ?? [];
    } catch (error) {
      throw error instanceof TaskFileError ? new TaskFileError(`${file}: ${error.message}`) : error;
    }
  });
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
      ...draft,
      file,
      detail: [draft.detail, detail].filter(Boolean).join('\n\n'),
      ticks: draft.status === 'done' ? [] : [...draft.ticks, ...ticks],
    };
  });
}

function parseYaml(matter: readonly string[]): Record<string, unknown> {
  // Backlog.md itself accepts `assignee: @name`, which YAML does not.
  const yaml = matter.filter((line) => !/^(?:assignee|reporter):.*@/.test(line)).join('\n');
  try {
    const value = load(yaml, { schema: FAILSAFE_SCHEMA });
    return isMapping(value) ? value : {};
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new TaskFileError(`invalid front matter: ${oneLine(error.reason, 100)}`);
  }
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
