import { inspect, styleText } from 'node:util';
import { plainText } from '@cli-router/core/internal';

/** The colours come from the user's palette. */
const TONES = {
  strong: 'bold',
  faint: 'dim',
  bad: 'red',
  good: 'green',
  warning: 'yellow',
  accent: 'cyan',
} as const;

export type Tone = keyof typeof TONES;

/** Views always paint; the terminal takes the colour off again where it is not wanted. */
export function paint(tone: Tone | undefined, text: string): string {
  if (tone === undefined || text === '') return text;
  return styleText(TONES[tone], text, { validateStream: false });
}

const CODES = Object.values(TONES).flatMap((style) => inspect.colors[style] ?? []);
const TONE_CODE = new RegExp(`(\x1b\\[(?:${CODES.join('|')})m)`);

/** Removes whatever could drive a terminal, but for what `paint` adds. */
export function onlyTones(text: string): string {
  return text
    .split(TONE_CODE)
    .map((part, index) => (index % 2 === 1 ? part : plainText(part)))
    .join('');
}
