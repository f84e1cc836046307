import fs from 'node:fs';
import path from 'node:path';
import { codeOf, isMapping } from '@cli-router/core/internal';

/** Appends with one write, so that lines from simultaneous runs never interleave. */
export function appendLine(file: string, line: string): void {
  try {
    fs.appendFileSync(file, `${line}\n`, { mode: 0o600 });
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, `${line}\n`, { mode: 0o600 });
  }
}

/** The objects in a file of JSON lines. A line that a crash cut short is passed over. */
export function readJsonLines(file: string): object[] {
  if (!fs.existsSync(file)) return [];
  return fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .flatMap((line) => {
      try {
        const value: unknown = JSON.parse(line);
        return isMapping(value) ? [value] : [];
      } catch {
        return [];
      }
    });
}
