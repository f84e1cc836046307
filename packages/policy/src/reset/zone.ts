export interface Clock {
  /** Epoch milliseconds. */
  readonly now: number;
  /** The user's IANA zone, for times that name none. */
  readonly timeZone: string;
}

/** A zone, as its distance from UTC in milliseconds at a given instant. */
export type Zone = (instant: number) => number;

export const DAY = 86_400_000;
const MINUTE = 60_000;

const OFFSET = /^(?:Z|UTC|GMT|(?:UTC|GMT)?([+-])(\d{1,2})(?::?(\d\d))?)$/i;

/** The abbreviations that American providers use; most others mean several things. */
const ABBREVIATIONS = new Map([
  ['PT', 'America/Los_Angeles'],
  ['PST', '-8'],
  ['PDT', '-7'],
  ['ET', 'America/New_York'],
  ['EST', '-5'],
  ['EDT', '-4'],
]);

/** Reads an IANA name or an offset such as `GMT-3`. An unknown name gives `undefined`. */
export function parseZone(label: string): Zone | undefined {
  const name = ABBREVIATIONS.get(label) ?? label;
  const fixed = parseOffset(name);
  if (fixed !== undefined) return () => fixed;
  // Intl would take a guess at an abbreviation: to it, BST is Bangladesh.
  if (/^[A-Z]{2,5}$/.test(name)) return undefined;
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' });
    return (instant) => parseOffset(format.format(instant).split(' ').at(-1) ?? '') ?? 0;
  } catch {
    return undefined;
  }
}

/**
 * The instants at which a zone's clocks show a time, given as if it were UTC. There are two in
 * the hour that repeats when clocks go back; a time that is skipped counts as an hour later.
 */
export function instantsOf(wallTime: number, zone: Zone): number[] {
  const before = wallTime - zone(wallTime - DAY);
  const after = wallTime - zone(wallTime + DAY);
  const real = [before, after].filter((instant) => instant + zone(instant) === wallTime);
  return real.length > 0 ? real : [before];
}

function parseOffset(text: string): number | undefined {
  const match = OFFSET.exec(text);
  if (!match) return undefined;
  const [, sign, hours = 0, minutes = 0] = match;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}
