import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { WaitBudget } from '../src/options/wait-budget.js';
import { countdown } from '../src/progress/board.js';

beforeEach(() => void jest.useFakeTimers({ now: 0 }));
afterEach(() => void jest.useRealTimers());

test('a reset at the very end of the allowance is waited for, and a later one is not', () => {
  expect([60_000, 60_001].map((at) => new WaitBudget(60).book(at, 2000))).toEqual([true, false]);
  expect(new WaitBudget(0).book(0, 2000)).toBe(false);
});

test('stages that wait side by side pay once', () => {
  const budget = new WaitBudget(60);
  expect([60_000, 60_000, 30_000].map((at) => budget.book(at, 2000))).toEqual([true, true, true]);
});

test('the margin after each of many short waits counts too', () => {
  const budget = new WaitBudget(30);
  while (budget.book(Date.now() + 1000, 2000)) jest.advanceTimersByTime(3000);
  expect(Date.now()).toBe(30_000);
});

test.each([
  ['reset', 'limit resets in 1m30s'],
  ['retry', 'next try in 1m30s'],
])('a display counts down to a %s', (waitingFor, words) => {
  expect(countdown({ waitingFor, waitingUntil: 90_000 }, 0)).toBe(words);
});
