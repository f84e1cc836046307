import { countMatches, requireAtMost } from '../limits.js';
import { indexOfRole, readRecords, type TaskRecord } from '../records/record.js';
import { detailColumns, recordsOf, type Cell, type Row } from '../records/table.js';
import { statusOfField } from '../status.js';
import type { Lines, Span } from '../text-lines.js';
import { isStruck } from './box.js';
import { sectionsAbove, statusUnder, type MarkdownTasks } from './context.js';
import { byPhase } from './order.js';
import type { Outline } from './outline.js';
import { plainTitle } from './titles.js';

/** A table that has a column of titles and one of statuses. Its span leaves out the header. */
export interface TaskTable extends Span {
  readonly names: readonly string[];
  readonly rows: readonly Row[];
}

const RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
/** A row that is empty but for one bold cell is a heading for the rows below it. */
const DIVIDER = /^[\s|]*\*\*[^|]*\*\*[\s|]*$/;
const CELL = /((?:\\.|[^|\\])*)(?:\||$)/gy;

export function findTaskTables({ lines, paragraphs }: Outline): TaskTable[] {
  let cells = 0;
  let rowCount = 0;
  return paragraphs.flatMap(({ start, end }) => {
    const rule = start + 1 + lines.all.slice(start + 1, end).findIndex((line) => RULE.test(line));
    if (rule === start) return [];
    const text = lines.all.slice(rule - 1, end).join('');
    requireAtMost('cells', (cells += countMatches(text, /\|/g)));
    const header = cellsOf(lines, rule - 1).map((cell) => cell.text);
    // In "| Task | Description |" the first column may hold only numbers.
    const isNumber = (at: number): boolean =>
      /^[A-Z]{0,5}-?\d[\w.-]*$/.test(cellsOf(lines, rule + 1)[at]?.text ?? '');
    const names = header.map((name, at) =>
      /^(?:task|item|story|issue|step|phase)$/i.test(name) && isNumber(at) ? 'id' : name,
    );
    const status = indexOfRole(names, 'status');
    if (status < 0 || indexOfRole(names, 'title') < 0) return [];
    requireAtMost('rows', (rowCount += end - rule));
    const body = lines.all.slice(rule + 1, end);
    // Where every title is bold, an empty row is a task that has not been started.
    const hasDividers = body.some((line) => !line.includes('**'));
    const rows = body.flatMap((line, below) =>
      line.includes('|') && !(hasDividers && DIVIDER.test(line))
        ? { cells: cellsOf(lines, rule + 1 + below), line: rule + 2 + below }
        : [],
    );
    // A table of HTTP statuses has the same columns, and a legend has its status first and no more.
    const isOfTasks =
      rows.some((row) => statusOfField(row.cells[status]?.text ?? '')) &&
      !(status === 0 && /^description$/i.test(names.slice(1).join()));
    return isOfTasks ? { names, rows, start: rule + 1, end } : [];
  });
}

/** Each row is a task. */
export function readTables(outline: Outline, tables: readonly TaskTable[]): MarkdownTasks {
  const above = sectionsAbove(
    outline,
    tables.map(({ start, end }) => ({ start: start - 2, end })),
  );
  const read = tables.map(({ names, rows }) => recordsOf(names, rows));
  const records: TaskRecord[] = read.flatMap((table) => table.records);
  const sections = read.flatMap((table, at) => table.records.map(() => above[at] ?? []));
  const drafts = readRecords(records, detailColumns(0)).map((draft, at) => {
    const own = draft.status === 'open' && isStruck(draft.title) ? 'skipped' : draft.status;
    return { ...draft, sections: sections[at] ?? [], status: statusUnder(own, sections[at] ?? []) };
  });
  return {
    drafts: byPhase(drafts),
    held: tables,
    warnings: read.flatMap(({ warnings }) => warnings),
  };
}

function cellsOf(lines: Lines, line: number): Cell[] {
  const written = lines.at(line).trimEnd();
  const lead = /^\s*\|?/.exec(written)?.[0].length ?? 0;
  return [...written.slice(lead).matchAll(CELL)]
    .filter(([whole]) => whole !== '')
    .map(({ 1: padded = '', index }) => {
      const text = padded.trim();
      const start =
        lines.offsetOf(line) +
        lead +
        index +
        (text ? padded.indexOf(text) : Math.min(1, padded.length));
      return {
        text: plainTitle(text.replaceAll('\\|', '|')).replace(/^`([^`]*)`$/, '$1'),
        set: (word) => ({ start, end: start + text.length, text: word }),
      };
    });
}
