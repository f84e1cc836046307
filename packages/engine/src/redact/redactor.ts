import type { Redactor } from '../types.js';
import { createReplacer, labelFor, type Pattern, type Search } from './replacer.js';
import { secretLines, spellings } from './spellings.js';

export interface Secret {
  readonly name: string;
  readonly value: string;
  /** Nobody has said that it is one, so `isSecret` has the last word. */
  readonly isPresumed?: boolean;
}

export type RedactorOptions = Partial<Pick<Search, 'keyFormats' | 'isSecret'>>;

export const NO_REDACTION: Redactor = {
  redact: (text) => text,
  stream: () => ({ push: (chunk) => chunk, end: () => Buffer.alloc(0) }),
};

/**
 * Replaces each secret, and each line of one, plain or JSON-escaped, with `[REDACTED:<NAME>]`.
 * Empty ones are ignored.
 */
export function createRedactor(
  secrets: readonly Secret[],
  { keyFormats = false, isSecret = () => true }: RedactorOptions = {},
): Redactor {
  const patterns = patternsFor(secrets.filter(({ value }) => value !== ''));
  if (patterns.length === 0 && !keyFormats) return NO_REDACTION;

  // Latin-1 maps bytes to characters one to one, so output that is not UTF-8 passes unharmed.
  const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
  const bytePatterns = patterns.map(({ text, replacement, presumed }) => ({
    presumed,
    text: asBytes(text),
    replacement: asBytes(replacement),
  }));

  return {
    redact: (text) => createReplacer({ patterns, keyFormats, isSecret })(text, true),
    stream() {
      const replace = createReplacer({ patterns: bytePatterns, keyFormats, isSecret });
      return {
        push: (chunk) => Buffer.from(replace(chunk.toString('latin1'), false), 'latin1'),
        end: () => Buffer.from(replace('', true), 'latin1'),
      };
    },
  };
}

function patternsFor(secrets: readonly Secret[]): Pattern[] {
  const patterns = secrets.flatMap(({ name, value, isPresumed }) =>
    [value, ...secretLines(value)].flatMap(spellings).map((text) => ({
      text,
      replacement: labelFor(name),
      presumed: isPresumed ? value : undefined,
    })),
  );
  // A label that happens to contain a secret stands for itself, or a second pass would garble it.
  const labels = [...new Set(patterns.map(({ replacement }) => replacement))]
    .filter((label) => patterns.some(({ text }) => label.includes(text)))
    .map((label) => ({ text: label, replacement: label }));
  return [...patterns, ...labels];
}
