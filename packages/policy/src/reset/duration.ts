const PART =
  /(?:,? ?(?:and )?)(\d+(?:\.\d+)?|an?(?= )) ?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?![a-z])/giy;

const MILLISECONDS: Readonly<Record<string, number>> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
};

/** The duration with which a phrase starts, in milliseconds: `5 days 22 hours`, `1m23.5s`. */
export function readDuration(phrase: string): number | undefined {
  const parts = Array.from(phrase.toLowerCase().matchAll(PART), ([, amount = '', unit = '']) => {
    const size = /^(?:ms|milli)/.test(unit) ? 1 : (MILLISECONDS[unit.charAt(0)] ?? 0);
    return size * (amount.startsWith('a') ? 1 : Number(amount));
  });
  return parts.length === 0 ? undefined : Math.ceil(parts.reduce((total, part) => total + part));
}
