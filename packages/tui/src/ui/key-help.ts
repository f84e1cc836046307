import { widthOf } from '../text/layout.js';
import { paint } from '../text/style.js';
import { table } from '../text/table.js';
import type { KeyHelp } from './screen.js';

const SEPARATOR = '  ';

/** The hints that fit on one line. The last one, which leads to the rest, always stays. */
export function hintLine(keys: readonly KeyHelp[], width: number): string {
  const hints = keys.flatMap((key) =>
    key.hint === undefined || key.isOfUse?.() === false
      ? []
      : `${paint('accent', labelOf(key))} ${paint('faint', key.hint)}`,
  );
  while (hints.length > 1 && widthOf(hints.join(SEPARATOR)) > width) hints.splice(-2, 1);
  return hints.join(SEPARATOR);
}

export function helpLines(keys: readonly KeyHelp[], width: number): string[] {
  const rows = keys.flatMap((key) =>
    key.help === undefined ? [] : [[{ text: labelOf(key), tone: 'accent' } as const, key.help]],
  );
  return rows.map(table(rows, width));
}

function labelOf({ label, keys: [name] }: KeyHelp): string {
  if (label !== undefined) return label;
  if (name === 'escape') return 'Esc';
  return name.length === 1 ? name : name.replace(/\b\w/g, (letter) => letter.toUpperCase());
}
