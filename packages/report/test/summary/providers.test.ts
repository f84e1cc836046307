import { expect, test } from '@jest/globals';
import { summariseProviders } from '../../src/summary/providers.js';
import { cost } from '../../src/words/quantities.js';
import { attempt, task } from '../nights.js';

const using = (start: number, from: number, used: number, day = 14) =>
  attempt('claude', start, start + 5, {
    quota: {
      account: 'a',
      windows: [{ minutes: 10_080, from, used, resets_at: `2026-03-${day}T00:00:00Z` }],
    },
  });

test.each([
  ['from the first reading to the last', [using(0, 0.5, 0.5), using(10, 0.7, 0.72)], 0.22],
  ["without the user's own day", [using(0, 0.1, 0.2), using(1440, 0.6, 0.7)], 0.2],
  ['on both sides of a reset', [using(0, 0.8, 0.9), using(10, 0, 0.05, 21)], 0.15],
])('what a night took of a window is counted %s', (_, attempts, taken) => {
  const facts = { tasks: [task('t', { attempts })], generated_at: '2026-03-20T00:00:00Z' };
  expect(summariseProviders(facts)[0].quota[0].taken).toBeCloseTo(taken);
});

test.each([
  [{ cost_source: 'priced' }, false, '$1.50'],
  [{ cost_source: 'estimated' }, true, 'about $1.50 or more'],
  [{ on_subscription: true }, true, 'at least $1.50 at API prices'],
])('a cost with %j, which is a floor: %s, reads %s', (more, isFloor, words) => {
  expect(cost({ cost_usd: 1.5, ...more }, isFloor)).toBe(words);
});
