import path from 'node:path';
import { plainText } from '@cli-router/core/internal';
import { readArtifact } from '@cli-router/workflow/internal';
import { opening } from '../words/quantities.js';

/** The start of a file, or with a negative count its end, marked where it is cut. */
export function excerptOf(file: string | undefined, bytes: number): string {
  if (file === undefined) return '';
  const text = readOrEmpty(file, bytes + Math.sign(bytes));
  if (Buffer.byteLength(text) <= Math.abs(bytes)) return plainText(text).trim();
  const note = `[… cut; the whole is in ${path.basename(file)} …]`;
  const kept = plainText(text).replace(/^\ufffd+|\ufffd+$/g, '');
  return bytes < 0 ? `${note}\n${kept.trimEnd()}` : `${kept}\n${note}`;
}

export function summaryIn(file: string | undefined, lines = 40): string | null {
  return opening(file ? readOrEmpty(file, 16_000) : '', { lines, characters: 3000 }) || null;
}

/** One artifact that cannot be read must not cost the user the whole report. */
export function readOrEmpty(file: string, bytes: number): string {
  try {
    return readArtifact({ dir: path.dirname(file) }, file, bytes);
  } catch {
    return '';
  }
}
