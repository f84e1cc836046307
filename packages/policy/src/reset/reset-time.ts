import type { ReportedError } from '@cli-router/core/internal';
import { readClockTime } from './clock-time.js';
import type { Clock } from './zone.js';

const PART =
  /(?:,? ?(?:and )?)(\d+(?:\.\d+)?|an?(?= )) ?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?![a-z])/giy;

const MILLISECONDS: Readonly<Record<string, number>> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
};

/** The words that announce a reset. A time anywhere else in a message may be anything. */
const LEAD_IN =
  /(?:\bresets?|\brenews?|\brefresh(?:es)?|\btry again|\bretry|\bwait(?! time)|\buntil|\bavailable again|\bregain access|limit reached(?=\|))(?:[ _-]?(?:at|on|in|after|for|delay|time|seconds)(?![a-z]))*["'\s:=|~]*(?:about |approximately )?/gi;
const EPOCH = /^(\d{10})(\d{3})?\b/;
const MAX_PHRASE_LENGTH = 100;

/** When the limit that an error reports will end, in epoch milliseconds, if it says so. */
export function resetTime(error: ReportedError, clock: Clock): number | undefined {
  if (error.resetsAt !== undefined) return error.resetsAt;
  for (const { 0: leadIn, index } of error.message.matchAll(LEAD_IN)) {
    const start = index + leadIn.length;
    const phrase = error.message.slice(start, start + MAX_PHRASE_LENGTH);
    const time =
      readEpoch(phrase) ?? readDelay(leadIn, phrase, clock) ?? readClockTime(phrase, clock);
    if (time !== undefined) return time;
  }
  return undefined;
}

function readEpoch(phrase: string): number | undefined {
  const [, seconds, milliseconds = '000'] = EPOCH.exec(phrase) ?? [];
  return seconds === undefined ? undefined : Number(seconds + milliseconds);
}

function readDelay(leadIn: string, phrase: string, { now }: Clock): number | undefined {
  // The Retry-After header and its JSON cousins give seconds without saying so.
  const isBareSeconds = /[_-](?:after|seconds)/i.test(leadIn) && /^\d+(?![\w:.-])/.test(phrase);
  const delay = isBareSeconds ? Number.parseInt(phrase, 10) * 1000 : readDuration(phrase);
  return delay === undefined ? undefined : now + delay;
}

/** The duration with which a phrase starts, in milliseconds: `5 days 22 hours`, `1m23.5s`. */
function readDuration(phrase: string): number | undefined {
  const parts = Array.from(phrase.toLowerCase().matchAll(PART), ([, amount = '', unit = '']) => {
    const size = /^(?:ms|milli)/.test(unit) ? 1 : (MILLISECONDS[unit.charAt(0)] ?? 0);
    return size * (amount.startsWith('a') ? 1 : Number(amount));
  });
  return parts.length === 0 ? undefined : Math.ceil(parts.reduce((total, part) => total + part));
}
