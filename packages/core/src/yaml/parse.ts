import { parseEvents, YAMLException, type Event } from 'js-yaml';

export const MAX_BYTES = 5_000_000;
const MAX_DEPTH = 64;
export const MAX_NODES = 200_000;

export const TOO_LARGE = 'is larger than the limit of 5 MB';
export const TOO_MANY = 'has more than 200,000 nodes once its aliases are expanded';
export const TOO_DEEP = `is nested more than ${MAX_DEPTH} levels deep, or an alias refers to itself`;

/** Walks the value as if its aliases were expanded, and stops at the first limit that it passes. */
export function brokenLimit(root: unknown): string | undefined {
  let nodes = 0;
  let characters = 0;
  const visit = (value: unknown, depth: number): string | undefined => {
    if (++nodes > MAX_NODES) return TOO_MANY;
    if (typeof value === 'string') characters += value.length;
    if (characters > MAX_BYTES) return `${TOO_LARGE} once its aliases are expanded`;
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth > MAX_DEPTH) return TOO_DEEP;
    for (const [key, child] of Object.entries(value)) {
      if (!Array.isArray(value)) characters += key.length;
      const broken = visit(child, depth + 1);
      if (broken) return broken;
    }
    return undefined;
  };
  return visit(root, 1);
}

/**
 * PyYAML lets a bracketed list or a quoted text go on at any indentation, and configs were written
 * so. Indenting such a line changes neither the value nor any line's number.
 */
export function parseLeniently(written: string): { text: string; events: Event[] } {
  let text = written;
  let firstError: unknown;
  for (let work = 0; work <= MAX_BYTES; work += text.length) {
    try {
      // The parser counts levels in its own way; the exact limit is applied to the value.
      return { text, events: parseEvents(text, { maxDepth: MAX_DEPTH * 2 }) };
    } catch (error) {
      firstError ??= error;
      if (!(error instanceof YAMLException) || error.reason !== 'deficient indentation') break;
      const position = error.mark?.position ?? text.length;
      if (position >= text.length) break;
      const start = text.lastIndexOf('\n', position - 1) + 1;
      text = `${text.slice(0, start)}${' '.repeat(MAX_DEPTH)}${text.slice(start)}`;
    }
  }
  throw firstError;
}
