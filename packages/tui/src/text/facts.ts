import { pad, wrapProse } from './layout.js';
import { paint, type Tone } from './style.js';

const LABEL_WIDTH = 10;

/** Plain texts beside their label. With no text, there is no line. */
export function labelled(
  label: string,
  texts: readonly (string | null | undefined)[],
  width: number,
  tone?: Tone,
): string[] {
  return texts
    .flatMap((text) => (text ? wrapProse(text.replaceAll('\t', '  '), width - LABEL_WIDTH) : []))
    .map((line, at) => paint('faint', pad(at === 0 ? label : '', LABEL_WIDTH)) + paint(tone, line));
}
