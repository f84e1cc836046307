import { parseEvents, YAMLException, type Event } from 'js-yaml';
import { MAX_BYTES, MAX_DEPTH } from './limits.js';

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
