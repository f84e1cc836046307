import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { resetTime } from '../../src/index.js';

const resetOf = (message: string, now: string, timeZone = 'Europe/Berlin') =>
  resetTime({ message }, { now: Date.parse(now), timeZone });

/** A Wednesday; 14:00 in Berlin. */
const NOON = '2026-06-10T12:00Z';

test.each([
  ['usage limit reached|1781100000', '2026-06-10T14:00Z'],
  ['{"resets_at": 1781100000500}', '2026-06-10T14:00:00.500Z'],
  ['resets 4pm (Asia/Kolkata)', '2026-06-11T10:30Z'],
  ['will reset at 9:15am (America/Argentina/Buenos_Aires).', '2026-06-10T12:15Z'],
  ['resets 12am (UTC)', '2026-06-11T00:00Z'],
  ['resets 12:30pm (Etc/GMT+5)', '2026-06-10T17:30Z'],
  ['Access resets at 11:20 PM GMT-4.', '2026-06-11T03:20Z'],
  ['resets at 18:00 UTC+5:30', '2026-06-10T12:30Z'],
  ['resets at 9 a.m. PT', '2026-06-10T16:00Z'],
  ['try again at 6:45\u202fPM.', '2026-06-10T16:45Z'],
  ['resets tomorrow at 3pm', '2026-06-11T13:00Z'],
  ['resets Mon 9am', '2026-06-15T07:00Z'],
  ['resets Wednesday 9am', '2026-06-17T07:00Z'],
  ['resets Jun 14, 8pm (Asia/Tokyo)', '2026-06-14T11:00Z'],
  ['resets Jun 14 at 8pm', '2026-06-14T18:00Z'],
  ['resets on 1 July', '2026-06-30T22:00Z'],
  ['try again at Jul 3rd, 2026 1:05 PM.', '2026-07-03T11:05Z'],
  ['wait for your limit to reset on December 1, 2027 at 2:00 AM', '2027-12-01T01:00Z'],
  ['regain access on 2026-07-01 at 00:00 UTC.', '2026-07-01T00:00Z'],
  ['blocked until 2026-06-11T08:00:30.250+09:00', '2026-06-10T23:00:30.250Z'],
  ['Retry-After: Thu, 11 Jun 2026 07:28:00 GMT', '2026-06-11T07:28Z'],
  ['try again in 2 days 3 hours 4 minutes.', '2026-06-12T15:04Z'],
  ['try again in 1 hour, 5 minutes and 6 seconds', '2026-06-10T13:05:06Z'],
  ['Your quota will reset after 2h3m4s.', '2026-06-10T14:03:04Z'],
  ['Please retry in 23.5s', '2026-06-10T12:00:23.500Z'],
  ['try again in 250ms', '2026-06-10T12:00:00.250Z'],
  ['try again in about an hour', '2026-06-10T13:00Z'],
  ['"retryDelay": "40s"', '2026-06-10T12:00:40Z'],
  ['retry-after: 90', '2026-06-10T12:01:30Z'],
])('%s', (message, expected) => {
  expect(resetOf(message, NOON)).toBe(Date.parse(expected));
});

test.each([
  'Please wait and try again later.',
  'Limit: 30000 tokens per 1 minute, at 3pm',
  'retried 5 times (total retry wait time: 57.44 seconds)',
  'retry 3 more times',
  'resets 25:00',
  'resets Feb 30, 1pm',
  'resets 3pm (Mars/Olympus)',
  'resets 3pm BST',
])('%s states no reset that can be trusted', (message) => {
  expect(resetOf(message, NOON)).toBeUndefined();
});

test.each([
  ['past midnight', 'resets 1am', '2026-06-10T21:30Z', '2026-06-10T23:00Z'],
  [
    'a zone on the next day',
    'resets 9am (Pacific/Auckland)',
    '2026-06-10T20:00Z',
    '2026-06-10T21:00Z',
  ],
  ['the current minute', 'resets 2pm', '2026-06-10T12:00:40Z', '2026-06-10T12:00Z'],
  ['the minute before midnight', 'resets 11:59pm', '2026-06-10T22:00:10Z', '2026-06-10T21:59Z'],
  ['new year', 'resets Jan 2, 9am', '2026-12-30T12:00Z', '2027-01-02T08:00Z'],
  ['a date just gone', 'resets Dec 31, 9am', '2027-01-01T12:00Z', '2026-12-31T08:00Z'],
  ['clocks going forward', 'resets 9am', '2026-03-28T20:00Z', '2026-03-29T07:00Z'],
  ['the skipped hour', 'resets 2:30am', '2026-03-28T20:00Z', '2026-03-29T01:30Z'],
  ['clocks going back', 'resets 9am', '2026-10-24T20:00Z', '2026-10-25T08:00Z'],
  ['the repeated hour', 'resets 2:30am', '2026-10-24T20:00Z', '2026-10-25T00:30Z'],
  ['its second pass', 'resets 2:30am', '2026-10-25T01:00Z', '2026-10-25T01:30Z'],
])('%s', (_, message, now, expected) => {
  expect(resetOf(message, now)).toBe(Date.parse(expected));
});

test('a field wins over the words', () => {
  expect(resetTime({ message: 'resets in 1h', resetsAt: 7 }, { now: 0, timeZone: 'UTC' })).toBe(7);
});

test('a time in the next hours is read back from how any zone shows it', () => {
  const zones = ['America/New_York', 'Asia/Kathmandu', 'Australia/Lord_Howe', 'Pacific/Kiritimati'];
  const minutes = fc.integer({ min: 29_450_000, max: 30_500_000 });
  const ahead = fc.integer({ min: 61, max: 22 * 60 });
  fc.assert(
    fc.property(fc.constantFrom(...zones), minutes, ahead, (timeZone, minute, delay) => {
      const [now, reset] = [minute * 60_000, (minute + delay) * 60_000];
      const shown = (time?: number) =>
        new Date(time ?? Number.NaN).toLocaleTimeString('en-US', { timeZone, timeStyle: 'short' });
      const message = `resets ${shown(reset)} (${timeZone})`;
      const read = resetTime({ message }, { now, timeZone: 'UTC' });
      expect(shown(read)).toBe(shown(reset));
      expect(Math.abs(reset - read!)).toBeLessThanOrEqual(3_600_000);
    }),
    { seed: 4 },
  );
});
