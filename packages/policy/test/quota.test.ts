import { expect, test } from '@jest/globals';
import { expiringWindow, windowAtReserve } from '../src/index.js';

const hours = (used: number) => ({ minutes: 300, used, resets_at: '2030-01-01T05:00:00Z' });
const week = (used: number) => ({ minutes: 10_080, used, resets_at: '2030-01-04T00:00:00Z' });

test.each([
  [[hours(0.99), week(0.89)], undefined, undefined],
  [[hours(0.1), week(0.9)], undefined, 10_080],
  [[hours(0.7), week(0.1)], 0.3, 300],
  [[hours(0.8), week(0.8)], 0.3, 10_080],
  [[week(1.2)], 0, undefined],
])('of %j, a reserve of %s is reached by the window of %s minutes', (windows, reserve, minutes) => {
  expect(windowAtReserve(windows, reserve)?.minutes).toBe(minutes);
});

test('what expires is the rest of the longest window', () => {
  expect(expiringWindow([week(0.5), hours(0.2)], undefined)).toEqual(week(0.5));
});

test('an account that cannot be used has nothing to expire', () => {
  expect(expiringWindow([hours(1), week(0.5)], 0)).toBeUndefined();
  expect(expiringWindow([week(0.95)], undefined)).toBeUndefined();
});
