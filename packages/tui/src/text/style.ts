import { plainText } from '@cli-router/core/internal';

/** The SGR codes that start and end each tone. They take their colours from the user's palette. */
const TONES = {
  strong: [1, 22],
  faint: [2, 22],
  bad: [31, 39],
  good: [32, 39],
  warning: [33, 39],
  accent: [36, 39],
} as const;

export type Tone = keyof typeof TONES;

/** Views always paint; the terminal takes the colour off again where it is not wanted. */
export function paint(tone: Tone | undefined, text: string): string {
  if (tone === undefined || text === '') return text;
  const [start, end] = TONES[tone];
  return `\x1b[${start}m${text}\x1b[${end}m`;
}

const TONE_CODE = new RegExp(`(\x1b\\[(?:${Object.values(TONES).flat().join('|')})m)`);

/** Removes whatever could drive a terminal, but for what `paint` adds. */
export function onlyTones(text: string): string {
  return text
    .split(TONE_CODE)
    .map((part, index) => (index % 2 === 1 ? part : plainText(part)))
    .join('');
}
