import { parseDollars, parseDuration, RouterError } from '@cli-router/core';
import type { Options, ValueOption } from './options.js';

export function countOption(
  options: Options,
  name: ValueOption,
  least: number,
): number | undefined {
  return read(options, name, `a whole number, ${least} or more`, (text) =>
    /^\d+$/.test(text) && Number(text) >= least ? Number(text) : undefined,
  );
}

export function secondsOption(options: Options, name: ValueOption): number | undefined {
  return read(options, name, 'a duration such as 90s, 30m, 6h or 30d', parseDuration);
}

export function dollarsOption(options: Options, name: ValueOption): number | undefined {
  return read(options, name, 'an amount in dollars, such as 10 or 2.50', parseDollars);
}

export function listOption(options: Options, name: ValueOption): string[] | undefined {
  return read(options, name, 'names with commas between them', (text) => {
    const names = text
      .split(',')
      .map((part) => part.trim())
      .filter(Boolean);
    return names.length > 0 ? names : undefined;
  });
}

function read<Value>(
  options: Options,
  name: ValueOption,
  expected: string,
  parse: (text: string) => Value | undefined,
): Value | undefined {
  const text = options[name];
  const value = text === undefined ? undefined : parse(text);
  if (text === undefined || value !== undefined) return value;
  throw new RouterError('usage', `--${name} expects ${expected}, not '${text}'.`);
}
