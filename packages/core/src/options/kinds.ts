import { isVarName } from '../text/placeholders.js';
import { parseDollars, parseDuration, parsePercent } from '../text/quantities.js';
import { isMapping } from '../yaml/tree.js';

/** What an option's value may be, typed as a flag or given to the library. */
export interface ValueKind<Value> {
  /** Completes "--name expects ...". */
  readonly expected: string;
  /** `undefined` if the text is no such value. */
  readonly parse: (text: string) => Value | undefined;
  /** Completes "'name' must be ...", where `expected` would not. */
  readonly expectedValue?: string;
  readonly accepts: (value: unknown) => boolean;
  /** Joins the values of an option that is given again. Without it, the later one counts. */
  combine?(earlier: Value, later: Value): Value;
}

const isAmount = (value: unknown): value is number => typeof value === 'number' && value >= 0;

export function count(least: number, most = Infinity): ValueKind<number> {
  const accepts = (value: unknown): boolean =>
    isAmount(value) && value >= least && value <= most && Math.floor(value) === value;
  return {
    expected: `a whole number, ${most === Infinity ? `${least} or more` : `from ${least} to ${most}`}`,
    parse: (text) => (/^\d+$/.test(text) && accepts(Number(text)) ? Number(text) : undefined),
    accepts,
  };
}

export function oneOf<const Word extends string>(words: readonly Word[]): ValueKind<Word> {
  return {
    expected: `one of ${words.join(', ')}`,
    parse: (text) => words.find((word) => word === text),
    accepts: (value) => words.some((word) => word === value),
  };
}

export const SECONDS: ValueKind<number> = {
  expected: 'a duration such as 90s, 30m, 6h or 30d',
  expectedValue: 'a number of seconds, 0 or more',
  parse: parseDuration,
  accepts: isAmount,
};

export const DOLLARS: ValueKind<number> = {
  expected: 'an amount in dollars, such as 10 or 2.50',
  parse: parseDollars,
  accepts: isAmount,
};

export const FRACTION: ValueKind<number> = {
  expected: 'a percentage below 100, such as 30%, or 0',
  expectedValue: 'a fraction from 0 to below 1',
  parse: parsePercent,
  accepts: (value) => isAmount(value) && value < 1,
};

export const NAMES: ValueKind<readonly string[]> = {
  expected: 'names with commas between them',
  expectedValue: 'a list of names',
  parse: (text) => {
    const names = text
      .split(',')
      .map((part) => part.trim())
      .filter(Boolean);
    return names.length > 0 ? names : undefined;
  },
  accepts: (value) => Array.isArray(value) && value.every((name) => typeof name === 'string'),
};

export const WORDS: ValueKind<string> = {
  expected: 'some text',
  parse: (text) => (text.trim() === '' ? undefined : text),
  accepts: (value) => typeof value === 'string' && value.trim() !== '',
};

/** Like `NAMES`, where an empty list means something. */
export const NAMES_OR_NONE: ValueKind<readonly string[]> = {
  ...NAMES,
  parse: (text) => NAMES.parse(text) ?? [],
};

export const VARIABLES: ValueKind<Readonly<Record<string, string>>> = {
  expected: "name=value, with only letters, digits, '_' and '-' in the name",
  expectedValue: "an object of texts, with only letters, digits, '_' and '-' in its keys",
  parse: (text) => {
    const [, name = '', value = ''] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
    return isVarName(name) ? { [name]: value } : undefined;
  },
  accepts: (given) =>
    isMapping(given) &&
    Object.entries(given).every(([name, value]) => isVarName(name) && typeof value === 'string'),
  combine: (earlier, later) => ({ ...earlier, ...later }),
};
