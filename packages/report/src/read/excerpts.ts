import path from 'node:path';
import { plainText } from '@cli-router/core/internal';
import { readArtifact, showsFailure } from '@cli-router/workflow/internal';
import { opening } from '../words/quantities.js';

const SEARCHED_BYTES = 2_000_000;
const CAUSE = { lines: 8, length: 200 };

/** The start of a file, or with a negative count its end, marked where it is cut. */
export function excerptOf(file: string | undefined, bytes: number): string {
  if (file === undefined) return '';
  const text = read(file, bytes + Math.sign(bytes));
  if (Buffer.byteLength(text) <= Math.abs(bytes)) return plainText(text).trim();
  const note = `[… cut; the whole is in ${path.basename(file)} …]`;
  const kept = plainText(text).replace(/^\ufffd+|\ufffd+$/g, '');
  return bytes < 0 ? `${note}\n${kept.trimEnd()}` : `${kept}\n${note}`;
}

/** The lines from the first sign of a failure on, or else the last lines. */
export function causeIn(file: string | null | undefined): string | null {
  const lines = plainText(file ? read(file, -SEARCHED_BYTES) : '')
    .split('\n')
    .filter((line) => line.trim() !== '');
  const last = Math.max(lines.length - CAUSE.lines, 0);
  const first = lines.findIndex((line) => showsFailure(line.slice(0, CAUSE.length)));
  const start = first === -1 ? last : Math.min(first, last);
  const shown = lines
    .slice(start, start + CAUSE.lines)
    .map((line) => (line.length > CAUSE.length ? `${line.slice(0, CAUSE.length)} …` : line));
  return shown.length > 0 ? shown.join('\n') : null;
}

export function summaryIn(file: string | undefined): string | null {
  return opening(file ? read(file, 16_000) : '', { lines: 40, characters: 3000 }) || null;
}

/** One artifact that cannot be read must not cost the user the whole report. */
export function read(file: string, bytes: number): string {
  try {
    return readArtifact({ dir: path.dirname(file) }, file, bytes);
  } catch {
    return '';
  }
}
