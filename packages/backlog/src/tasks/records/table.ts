import { oneLine } from '@cli-router/core/internal';
import type { TextEdit } from '../task.js';
import { indexOfRole, type TaskRecord } from './record.js';

export interface Cell {
  readonly text: string;
  readonly set: (text: string) => TextEdit;
}

export interface Row {
  readonly cells: readonly Cell[];
  /** Counted from 1. */
  readonly line: number;
}

/** Columns that change while a task stays what it was, and that tell an agent nothing. */
const BOOKKEEPING =
  /\b(?:priority|owner|assignee|assigned|reporter|date|due|created|updated|started|estimate|effort|points|hours|sprint|commit|pr|cli|model|workflow)\b/;
/** A table with more columns is a tracker's export, where most of them are the tracker's own. */
const MOST_OWN_COLUMNS = 12;

/** The rows under a header as records. Rows with no title, and the header's repeats, are not tasks. */
export function recordsOf(
  names: readonly string[],
  rows: readonly Row[],
): { records: TaskRecord[]; warnings: string[] } {
  const title = indexOfRole(names, 'title');
  const titleOf = ({ cells }: Row): string => cells[title]?.text ?? '';
  const filled = ({ cells }: Row): string[] => cells.map(({ text }) => text).filter(Boolean);
  const isTask = (row: Row): boolean =>
    /[\p{L}\p{N}]/u.test(titleOf(row)) &&
    !/^(?:grand )?totals?:?$/i.test(titleOf(row)) &&
    row.cells.some(({ text }, at) => text !== (names[at] ?? ''));
  return {
    records: rows.filter(isTask).map(({ cells, line }) => ({
      fields: names.map((name, at) => ({ name, text: '', ...cells[at] })),
      line,
    })),
    warnings: rows
      .filter((row) => titleOf(row) === '' && filled(row).length > 1)
      .slice(0, 5)
      .map(
        (row) =>
          `line ${row.line} has no title, and will not be run: ${oneLine(filled(row).join(', '), 70)}`,
      ),
  };
}

/** Which columns with no role are for the agent; `undefined` for only those with a known name. */
export function detailColumns(columns: number): ((key: string) => boolean) | undefined {
  return columns > MOST_OWN_COLUMNS ? undefined : (key) => !BOOKKEEPING.test(key);
}
