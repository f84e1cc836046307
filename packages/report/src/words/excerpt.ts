import { plainText } from '@cli-router/core/internal';

/** The start of a text, ending in `…` if there was more. */
export function opening(text: string, most: { lines: number; characters: number }): string {
  const whole = plainText(text).trim();
  const head = Array.from(whole.slice(0, most.characters * 2))
    .slice(0, most.characters)
    .join('');
  const kept = head.split('\n', most.lines).join('\n');
  return kept === whole ? whole : `${kept.trimEnd()} …`;
}
