import { isMapping, sortedJson } from '@cli-router/core/internal';

/** How many lines that look like the start of JSON are tried before giving up. */
const MOST_STARTS = 20;

/** The value at a dotted path in a tool's JSON output, as text. */
export function jsonAnswer(
  stdout: string,
  path: string | undefined,
): { answer: string; isNull: boolean } | { problem: string } {
  const parsed = parseAfterNotice(stdout);
  if (!parsed) return { problem: 'its output is not JSON' };
  const keys = path ? path.split('.') : [];
  let value = keys.length > 0 ? finalEvent(parsed.value) : parsed.value;
  for (const key of keys) {
    if (
      typeof value !== 'object' ||
      value === null ||
      !Object.prototype.propertyIsEnumerable.call(value, key)
    ) {
      return { problem: `its JSON has no '${path ?? ''}'` };
    }
    value = Reflect.get(value, key);
  }
  return {
    answer: typeof value === 'string' ? value : sortedJson(value, '  '),
    isNull: value === null,
  };
}

function parseAfterNotice(text: string): { value: unknown } | undefined {
  const starts = /\n(?=[[{])/g;
  for (let tries = 0; tries < MOST_STARTS; tries++) {
    try {
      return { value: JSON.parse(text.slice(starts.lastIndex).trim()) };
    } catch {
      if (!starts.test(text)) break;
    }
  }
  return undefined;
}

/** With `--verbose`, claude prints a list of events, the last of which is its usual result. */
function finalEvent(value: unknown): unknown {
  const events: readonly unknown[] = Array.isArray(value) ? value : [];
  return events.findLast((event) => isMapping(event) && event.type === 'result') ?? value;
}
