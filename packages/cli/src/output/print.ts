import { styleText } from 'node:util';
import { codeOf, escapeControls, oneLine, plainText, sortedJson } from '@cli-router/core/internal';

export type Tone = 'red' | 'green' | 'yellow' | 'cyan' | 'dim';

export type StreamName = 'stdout' | 'stderr';

const guarded = new Set<StreamName>();

/** A reader that has gone away, or a terminal that has hung up, must not stop a run. */
export function streamOf(name: StreamName): NodeJS.WriteStream {
  if (!guarded.has(name)) process[name].on('error', noteLoss);
  guarded.add(name);
  return process[name];
}

/** Colours text that is already plain, if the stream is a terminal that wants colour. */
export function paint(name: StreamName, tone: Tone, text: string): string {
  return styleText(tone, text, { stream: streamOf(name) });
}

export function printLines(lines: readonly string[], name: StreamName = 'stdout'): void {
  if (lines.length > 0) streamOf(name).write(`${plainText(lines.join('\n'))}\n`);
}

export function printWarning(message: string): void {
  printLabelled('yellow', 'warning', message);
}

export function printError(message: string): void {
  printLabelled('red', 'error', message);
}

export function printJson(value: unknown): void {
  streamOf('stdout').write(`${escapeControls(sortedJson(value, '  '))}\n`);
}

function printLabelled(tone: Tone, label: string, message: string): void {
  const text = plainText(message).replaceAll('\n', `\n${' '.repeat(label.length + 2)}`);
  streamOf('stderr').write(`${paint('stderr', tone, `${label}:`)} ${text}\n`);
}

/** `config show > file` on a full disk has not succeeded. */
function noteLoss(error: unknown): void {
  if (codeOf(error) === 'ENOSPC' && !process.exitCode) process.exitCode = 2;
}

const CELL_LENGTH = 200;

/** Aligned for a person at a terminal, and tab-separated for a program. */
export function tableLines(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, CELL_LENGTH)));
  if (!streamOf('stdout').isTTY) return cells.map((row) => row.join('\t'));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string => cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}
