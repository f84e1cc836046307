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
    const settled = isLast ? text.length : startOfUnfinishedMatch(text, patterns);
    let output = '';
    for (const { start, end, replacement } of findMatches(text, patterns, settled)) {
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
function findMatches(text: string, patterns: readonly Pattern[], limit: number): Match[] {
  const matches: Match[] = [];
  for (const { text: wanted, replacement } of patterns) {
    let start = text.indexOf(wanted);
    while (start !== -1 && start < limit) {
      matches.push({ start, end: start + wanted.length, replacement });
      start = text.indexOf(wanted, start + 1);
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
