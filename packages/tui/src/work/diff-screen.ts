import { counted } from '@cli-router/core/internal';
import type { ChangedFile } from '@cli-router/report/internal';
import type { App } from '../app.js';
import { paint, wrap, type Tone } from '../text/layout.js';
import { showText } from '../widgets/pager.js';

/** Shows a change in colour. */
export async function showDiff(
  { ui }: App,
  title: readonly string[],
  files: readonly ChangedFile[],
): Promise<void> {
  if (files.length === 0) {
    ui.notify('accent', 'No change was recorded.');
    return;
  }
  await showText(ui, {
    title: [...title, 'Diff'],
    lines: (width) => diffLines(files, width),
  });
}

const TONES: Readonly<Partial<Record<string, Tone>>> = { '+': 'good', '-': 'bad', '@': 'accent' };
/** Of a minified file's one line, more would only bury the rest. */
const LONGEST_LINE = 2000;

/** A patch's line in its colour, which the rows that it wraps to keep. */
export function diffLine(line: string, width: number): string[] {
  const text = line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
  return wrap(text, width).map((row) => paint(TONES[line.charAt(0)], row));
}

function diffLines(files: readonly ChangedFile[], width: number): string[] {
  return files.flatMap((file, at) => [
    ...(at > 0 ? [''] : []),
    ...wrap(fileWords(file), width).map((row) => paint('strong', row)),
    ...(file.diff ?? []).flatMap((line) => diffLine(line, width)),
    ...(file.diff_lines_cut
      ? [paint('warning', `… and ${counted(file.diff_lines_cut, 'more line')}`)]
      : []),
  ]);
}

export function fileWords(file: ChangedFile): string {
  const { path, change, renamed_from, insertions, deletions } = file;
  const how = renamed_from === null ? change : `renamed from ${renamed_from}`;
  const counts = insertions === null ? '' : `, +${insertions} -${deletions ?? 0}`;
  return `${path.replace(/\s/g, ' ')} (${how}${counts})`;
}
