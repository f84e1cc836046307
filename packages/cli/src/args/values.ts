import { parseDollars, parseDuration } from '@cli-router/core';
import type { ValueKind } from './option.js';

export function count(least: number): ValueKind<number> {
  return {
    expected: `a whole number, ${least} or more`,
    parse: (text) => (/^\d+$/.test(text) && Number(text) >= least ? Number(text) : undefined),
  };
}

export function oneOf<const Word extends string>(words: readonly Word[]): ValueKind<Word> {
  return {
    expected: `one of ${words.join(', ')}`,
    parse: (text) => words.find((word) => word === text),
  };
}

export const SECONDS: ValueKind<number> = {
  expected: 'a duration such as 90s, 30m, 6h or 30d',
  parse: parseDuration,
};

export const DOLLARS: ValueKind<number> = {
  expected: 'an amount in dollars, such as 10 or 2.50',
  parse: parseDollars,
};

export const NAMES: ValueKind<string[]> = {
  expected: 'names with commas between them',
  parse: (text) => {
    const names = text
      .split(',')
      .map((part) => part.trim())
      .filter(Boolean);
    return names.length > 0 ? names : undefined;
  },
};
