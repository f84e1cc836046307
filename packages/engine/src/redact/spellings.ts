type Escape = (text: string) => string;

/** A shorter line, such as a closing brace, is as likely to be anybody's text. */
const SHORTEST_LINE = 8;
/** Every key has these lines, and so does the code that reads keys. */
const PEM_BOUNDARY = /^-----(?:BEGIN|END) [A-Z\d ]+-----$/;

const keep: Escape = (text) => text;
const json: Escape = (text) => JSON.stringify(text).slice(1, -1);
const hex = (unit: string): string => unit.charCodeAt(0).toString(16).padStart(4, '0');

/** What JSON encoders escape beyond what they must: Python non-ASCII, Go markup, PHP slashes. */
const OPTIONAL_ESCAPES: readonly (readonly Escape[])[] = [
  [
    keep,
    (text) => text.replace(/[\u007f-\uffff]/g, (unit) => `\\u${hex(unit)}`),
    (text) => text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${hex(unit)}`),
    (text) => text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${hex(unit).toUpperCase()}`),
    (text) => text.replace(/[<>&\u2028\u2029]/g, (unit) => `\\u${hex(unit)}`),
  ],
  [keep, (text) => text.replaceAll('/', '\\/')],
];

function jsonSpellings(text: string): string[] {
  return OPTIONAL_ESCAPES.reduce(
    (texts, escapes) => texts.flatMap((each) => escapes.map((escape) => escape(each))),
    [json(text)],
  );
}

/**
 * The lines of a secret that has several. A diff that changes it in part shows only some of them,
 * with others in between.
 */
export function secretLines(value: string): string[] {
  if (!value.includes('\n')) return [];
  const lines = value.split('\n').map((line) => line.trim());
  return lines.filter((line) => line.length >= SHORTEST_LINE && !PEM_BOUNDARY.test(line));
}

/** The ways `value` may be printed: as it is, in a diff, in JSON, and in JSON quoted in JSON. */
export function spellings(value: string): string[] {
  const once = jsonSpellings(value);
  const inDiffs = ['+', '-', ' '].map((sign) => value.replace(/\n(?!$)/g, `\n${sign}`));
  return [...new Set([value, ...inDiffs, ...once, ...once.flatMap(jsonSpellings)])];
}
