import { expect, test } from '@jest/globals';
import { failoverDelaySeconds, timeToFailover } from '../src/index.js';

test.each([
  ['usage_limit', 20, 20],
  ['transport_failure', 45, 45],
  ['timeout', 20, 20],
  ['auth_required', 20, 3],
  ['auth_required', 1, 1],
  ['unsupported_model', 20, undefined],
  ['command_failed', 20, undefined],
] as const)('retries of %s with %i s configured get %s s', (kind, configured, seconds) => {
  expect(failoverDelaySeconds(kind, configured)).toBe(seconds);
});

test.each([
  [5000, undefined, 15_000],
  [5000, 15_000, 15_000],
  [5000, 15_001, 0],
  [25_000, undefined, 0],
])('%i ms into 20 s, a retry %s ms off leaves %i ms', (elapsedMs, announcedMs, left) => {
  expect(timeToFailover({ allowedMs: 20_000, elapsedMs, announcedMs })).toBe(left);
});
