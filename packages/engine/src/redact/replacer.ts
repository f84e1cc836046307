import { viewsOf, type View } from './views.js';

export interface Pattern {
  readonly text: string;
  readonly replacement: string;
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
export function createReplacer(patterns: readonly Pattern[]): Replacer {
  let held = '';
  /** How much of `held` belongs to a match that has been replaced already. */
  let covered = 0;
  let lastReplacement = '';

  return (piece, isLast) => {
    const text = held + piece;
    const views = viewsOf(text);
    const settled = isLast
      ? text.length
      : Math.min(...views.map((view) => view.origin(startOfUnfinishedMatch(view.text, patterns))));
    let output = '';
    for (const { start, end, replacement } of findMatches(views, patterns, settled)) {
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
function findMatches(views: readonly View[], patterns: readonly Pattern[], limit: number): Match[] {
  const matches: Match[] = [];
  for (const { text, origin } of views) {
    for (const { text: wanted, replacement } of patterns) {
      let at = text.indexOf(wanted);
      while (at !== -1 && origin(at) < limit) {
        matches.push({ start: origin(at), end: origin(at + wanted.length - 1) + 1, replacement });
        at = text.indexOf(wanted, at + 1);
      }
    }
  }
  return matches.sort((a, b) => a.start - b.start || b.end - a.end);
}

/** Where the longest tail begins that more text could turn into a match. */
function startOfUnfinishedMatch(text: string, patterns: readonly Pattern[]): number {
  let earliest = text.length;
  for (const { text: wanted } of patterns) {
    const first = wanted.charAt(0);
    let start = text.indexOf(first, text.length - wanted.length + 1);
    while (start !== -1 && start < earliest) {
      if (wanted.startsWith(text.slice(start))) earliest = start;
      start = text.indexOf(first, start + 1);
    }
  }
  return earliest;
}
