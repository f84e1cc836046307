import { expect, test } from '@jest/globals';
import { quotaLines } from '../../src/text/quota.js';

test('each window has a bar and its reset, and an old figure says so', () => {
  const hours = { minutes: 300, used: 1.04, resets_at: '2030-01-01T13:30:00Z' };
  const week = { minutes: 10_080, used: 0.72, resets_at: '2030-01-04T11:00:00Z' };
  const quotas = [
    { account: 'a', tool: 'claude', seen_at: '2030-01-01T11:59:00Z', windows: [hours, week] },
    { account: 'b', tool: 'codex', seen_at: '2030-01-01T09:00:00Z', windows: [week] },
  ];
  expect(quotaLines(quotas, Date.parse('2030-01-01T12:00:00Z'))).toEqual([
    'claude  5-hour  ██████████  104% used, resets in 1h30m',
    'claude  weekly  ███████░░░  72% used, resets in 2d23h',
    'codex   weekly  ███████░░░  72% used as of 3h00m ago, resets in 2d23h',
  ]);
});
