import type { FailureKind } from '@cli-router/core';
import { describe, expect, test } from '@jest/globals';
import { backoffSeconds, needsCoolDown, nextCoolDown, nextWait, type Wait } from '../src/index.js';

const failed = (tool: string, kind: FailureKind, resetsAt?: number, judgedBy = 'some-rule') => ({
  tool,
  kind,
  resetsAt,
  judgedBy,
});
const down = failed('down', 'transport_failure');
const loggedOut = failed('out', 'auth_required');
const overdue = failed('slow', 'timeout', undefined, 'time-limit');
const backoff = { retryAfterSeconds: 15, now: 0 };

test('the pause doubles to 15 minutes, and is never less than was asked for or a second', () => {
  expect([0, 1, 5, 6, 5000].map((tries) => backoffSeconds(15, tries))).toEqual([
    15, 30, 480, 900, 900,
  ]);
  expect([backoffSeconds(3600, 2), backoffSeconds(0, 1)]).toEqual([3600, 2]);
});

describe('a stage whose routes have all failed', () => {
  const retry: Wait = { tool: 'down', until: 15_000, reason: 'retry' };

  test('waits for whichever comes first, a reset or the next retry', () => {
    expect(nextWait([failed('a', 'usage_limit', 99_000), down], [], backoff)).toEqual(retry);
    expect(nextWait([failed('a', 'usage_limit', 20_000), down], [retry], backoff)).toEqual({
      tool: 'a',
      until: 20_000,
      reason: 'reset',
    });
    expect(nextWait([down, loggedOut], [], backoff)).toEqual(retry);
  });

  test('treats a reset that changed nothing as a limit with none', () => {
    const limited = [failed('a', 'usage_limit', -5)];
    const earlier: Wait[] = [{ tool: 'a', until: -5, reason: 'reset' }];
    expect(nextWait(limited, earlier, backoff)).toEqual({ ...retry, tool: 'a' });
    expect(
      nextWait(limited, earlier, { ...backoff, retryAfterSeconds: undefined }),
    ).toBeUndefined();
  });

  test.each([
    ['a login', [loggedOut]],
    ['a time limit on any route', [overdue, down]],
    ['work that failed', [down, failed('b', 'command_failed')]],
  ])('does not wait after %s', (_, failures) => {
    expect(nextWait(failures, [], backoff)).toBeUndefined();
  });
});

describe('a cool-down', () => {
  test('follows only an outage or a lost login', () => {
    const failures = [
      down,
      loggedOut,
      overdue,
      failed('a', 'usage_limit'),
      failed('b', 'check_failed'),
    ];
    expect(failures.filter(needsCoolDown)).toEqual([down, loggedOut]);
  });

  test('doubles when a retry fails, but not for failures side by side or a day apart', () => {
    const first = nextCoolDown(undefined, 15, 0);
    expect(first).toEqual({ until: 15_000, failures: 1 });
    expect(nextCoolDown(first, 15, 1000)).toEqual(first);
    expect(nextCoolDown(first, 15, 20_000)).toEqual({ until: 50_000, failures: 2 });
    expect(nextCoolDown(first, 15, 86_400_000).failures).toBe(1);
  });
});
