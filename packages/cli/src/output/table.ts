import { oneLine } from '@cli-router/core/internal';
import { printLines, streamOf } from './print.js';

const CELL_LENGTH = 200;

/** Aligned for a person at a terminal, and tab-separated for a program. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, CELL_LENGTH)));
  if (!streamOf('stdout').isTTY) {
    printLines(cells.map((row) => row.join('\t')));
    return;
  }
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string => cell.padEnd(widths[column] ?? 0);
  printLines(cells.map((row) => row.map(pad).join('  ').trimEnd()));
}
