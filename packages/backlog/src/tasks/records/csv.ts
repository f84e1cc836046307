import { CsvError, parse, type Options } from 'csv-parse/sync';
import { oneLine } from '@cli-router/core/internal';
import { TaskFileError, type Drafts } from '../draft.js';
import { countMatches, MOST_TASKS, requireAtMost, requireFewEnough } from '../limits.js';
import { indexOfRole, readRecords } from './record.js';
import { detailColumns, recordsOf, type Cell, type Row } from './table.js';

const DELIMITERS = [',', ';', '\t'];
/** A spreadsheet may have a title and notes above its header. */
const HEADER_WITHIN = 20;
const LINE_END = /\r\n?|\n/g;

/**
 * `undefined` if no row near the top names the columns.
 * @param isNamedCsv Without that sign, a header must name a status too.
 */
export function readCsvTasks(text: string, isNamedCsv: boolean): Drafts | undefined {
  // Elsewhere, bars are those of a Markdown table that holds no tasks.
  const delimiters = isNamedCsv ? [...DELIMITERS, '|'] : DELIMITERS;
  const [header] = delimiters
    .flatMap((delimiter) => findHeader(text, delimiter, isNamedCsv) ?? [])
    .sort((a, b) => b.names.length - a.names.length);
  if (!header) return undefined;
  const { delimiter, names, at } = header;
  requireAtMost('cells', countMatches(text, new RegExp(`[${delimiter}]`, 'g')));
  const values = parseStrictly(text, delimiter);
  const titled = values.filter((row) => row[indexOfRole(names, 'title')]).length;
  if (titled > MOST_TASKS + HEADER_WITHIN) requireFewEnough(titled - 1);
  const rows = locate(text, values, delimiter).slice(at + 1);
  const long = rows.find(({ cells }) => cells.slice(names.length).some((cell) => cell.text));
  if (long)
    throw new TaskFileError(
      `this row has more cells than the header. Put quotes around a cell that holds '${delimiter}'.`,
      long.line,
    );
  const { records, warnings } = recordsOf(names, rows);
  return { format: 'table', drafts: readRecords(records, detailColumns(names.length)), warnings };
}

function findHeader(
  text: string,
  delimiter: string,
  isNamedCsv: boolean,
): { delimiter: string; names: string[]; at: number } | undefined {
  const rows = parse(text.slice(0, 100_000), {
    ...optionsFor(delimiter),
    to: HEADER_WITHIN,
    skip_records_with_error: true,
  });
  const has = (names: string[], role: 'title' | 'status'): boolean => indexOfRole(names, role) >= 0;
  const tests = [
    (names: string[]) => has(names, 'status'),
    (names: string[]) => isNamedCsv && names.filter(Boolean).length > 1,
    (names: string[]) => isNamedCsv && rows.every((row) => row.length === names.length),
  ];
  const at = tests
    .map((test) => rows.findIndex((names) => has(names, 'title') && test(names)))
    .find((index) => index >= 0);
  return at === undefined ? undefined : { delimiter, names: rows[at] ?? [], at };
}

function optionsFor(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    bom: true,
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
  };
}

function parseStrictly(text: string, delimiter: string): string[][] {
  const count = (row: string[], { records }: { records: number }): string[] => {
    requireAtMost('rows', records);
    return row;
  };
  try {
    return parse(text, { ...optionsFor(delimiter), on_record: count });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new TaskFileError(`invalid CSV: ${oneLine(error.message, 200)}`);
  }
}

/** The parser gives values alone, so each is found again in the text, quoted or not. */
function locate(text: string, values: readonly string[][], delimiter: string): Row[] {
  const ending = new RegExp(`[${delimiter}]|\\r\\n?|\\n|$`, 'g');
  let offset = 0;
  let line = 1;
  const next = (value: string): Cell => {
    while (/[^\S\r\n]/.test(text.charAt(offset)) && text[offset] !== delimiter) offset++;
    const start = offset;
    const isQuoted = text.startsWith(quoted(value), start);
    const end = start + (isQuoted ? quoted(value) : value).length;
    ending.lastIndex = end;
    offset = ending.test(text) ? ending.lastIndex : text.length;
    return {
      text: value.replace(LINE_END, '\n').trim(),
      set: (word) => ({ start, end, text: isQuoted ? quoted(word) : word }),
    };
  };
  return values.map((row) => {
    const start = offset;
    const located = { line, cells: row.map(next) };
    line += countMatches(text.slice(start, offset), LINE_END);
    return located;
  });
}

function quoted(value: string): string {
  return `"${value.replaceAll('"', '""')}"`;
}
