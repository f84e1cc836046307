import { findKeys, KEY_STARTS, startOfOpenKey } from './key-formats.js';

export interface Pattern {
  readonly text: string;
  readonly replacement: string;
  /** The secret of which `text` is a spelling, if it may turn out to be none. */
  readonly presumed?: string | undefined;
}

/** What to look for. */
export interface Search {
  readonly patterns: readonly Pattern[];
  /** Also look for keys in well-known formats. */
  readonly keyFormats: boolean;
  /** Asked about each value that is found. */
  readonly isSecret: (value: string) => boolean;
}

interface Match {
  readonly start: number;
  readonly end: number;
  readonly replacement: string;
}

export type Replacer = (piece: string, isLast: boolean) => string;

/**
 * Replaces patterns in a text that comes in pieces; how it is cut makes no difference. Every
 * character of every match goes, also where matches overlap.
 */
export function createReplacer(search: Search): Replacer {
  const starts = [
    ...search.patterns.map(({ text }) => text),
    ...(search.keyFormats ? KEY_STARTS : []),
  ];
  const settledPart = ({ text, origin }: View): number =>
    origin(
      Math.min(
        startOfUnfinishedMatch(text, starts),
        search.keyFormats ? startOfOpenKey(text) : Infinity,
      ),
    );
  let held = '';
  /** How much of `held` belongs to a match that has been replaced already. */
  let covered = 0;
  let lastReplacement = '';

  return (piece, isLast) => {
    const text = held + piece;
    const views = viewsOf(text);
    const settled = isLast ? text.length : Math.min(...views.map(settledPart));
    let output = '';
    for (const { start, end, replacement } of findMatches(views, search, settled)) {
      if (end <= covered) continue;
      const extendsLast = start < covered && replacement === lastReplacement;
      if (!extendsLast) output += text.slice(covered, start) + replacement;
      covered = end;
      lastReplacement = replacement;
    }
    output += text.slice(covered, settled);
    held = text.slice(settled);
    covered = Math.max(0, covered - settled);
    return output;
  };
}

/** All matches that start before `limit`: leftmost first, then longest first. */
function findMatches(
  views: readonly View[],
  { patterns, keyFormats, isSecret }: Search,
  limit: number,
): Match[] {
  const matches: Match[] = [];
  for (const { text, origin } of views) {
    const add = (at: number, { text: found, replacement, presumed }: Pattern): void => {
      if (origin(at) >= limit || (presumed !== undefined && !isSecret(presumed))) return;
      matches.push({ start: origin(at), end: origin(at + found.length - 1) + 1, replacement });
    };
    for (const pattern of patterns) {
      let at = text.indexOf(pattern.text);
      for (; at !== -1; at = text.indexOf(pattern.text, at + 1)) add(at, pattern);
    }
    for (const { name, value, index } of keyFormats ? findKeys(text) : []) {
      add(index, { text: value, replacement: labelFor(name), presumed: value });
    }
  }
  // The sort is stable, so a variable's name goes before a format's.
  return matches.sort((a, b) => a.start - b.start || b.end - a.end);
}

/** Where the longest tail begins that more text could turn into a match. */
function startOfUnfinishedMatch(text: string, starts: readonly string[]): number {
  let earliest = text.length;
  for (const wanted of starts) {
    const first = wanted.charAt(0);
    let start = text.indexOf(first, text.length - wanted.length + 1);
    while (start !== -1 && start < earliest) {
      if (wanted.startsWith(text.slice(start))) earliest = start;
      start = text.indexOf(first, start + 1);
    }
  }
  return earliest;
}

export function labelFor(name: string): string {
  return `[REDACTED:${name}]`;
}

/** The escape character, as it is and as JSON spells it. */
const ESCAPE = String.raw`(?:\x1b|\\u001[bB])`;
/** A terminal's control sequence, or the start of one at the very end. */
const CODE = new RegExp(
  String.raw`${ESCAPE}(?:\[[0-?]*[ -/]*(?:[@-~]|$)|[ -/]*(?:[0-~]|$))|\\(?:u(?:0(?:01?)?)?)?$`,
  'g',
);

/** One way to read a text, and the way back from a position in it. */
interface View {
  readonly text: string;
  readonly origin: (index: number) => number;
}

/** The text itself, and as a terminal shows it: `grep --color` puts codes in the middle of a secret. */
function viewsOf(text: string): View[] {
  const asItIs: View = { text, origin: (index) => index };
  // Where each code was cut from the shown text, and how much had been cut by then.
  const cuts: { readonly at: number; readonly total: number }[] = [];
  const shown = text.replace(CODE, (code, index: number) => {
    const earlier = cuts.at(-1)?.total ?? 0;
    cuts.push({ at: index - earlier, total: earlier + code.length });
    return '';
  });
  const origin = (index: number): number => {
    let low = 0;
    let high = cuts.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((cuts[middle]?.at ?? 0) <= index) low = middle + 1;
      else high = middle;
    }
    return index + (cuts[low - 1]?.total ?? 0);
  };
  return cuts.length === 0 ? [asItIs] : [asItIs, { text: shown, origin }];
}
