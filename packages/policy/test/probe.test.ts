import { expect, test } from '@jest/globals';
import { afterProbe, failedProbe, judgeFailure } from '../src/index.js';

const judge = (message: string) =>
  judgeFailure({ exitCode: 1, error: { message }, patterns: [], isAgent: true });
const [UNKNOWN, GUESSED] = ['Rule 12 forbids it', 'Your free tier has ended'];

test.each([
  [UNKNOWN, 'Not logged in', false, 'auth_required', 'probe', false],
  [GUESSED, UNKNOWN, false, 'transport_failure', 'probe', false],
  [UNKNOWN, 'OK', false, 'command_failed', 'probe', false],
  [GUESSED, 'OK', false, 'usage_limit', 'subject-quota', true],
  [GUESSED, 'OK', true, 'command_failed', 'probe', false],
  [UNKNOWN, "error: unknown option '--safe'", false, 'command_failed', 'no-rule', false],
  [GUESSED, 'Unknown feature flag: apps', false, 'usage_limit', 'subject-quota', false],
])(
  '%j, then %j from the probe (second try: %s)',
  (first, reply, isRetry, kind, judgedBy, retry) => {
    const probe = reply === 'OK' ? ({ type: 'answered' } as const) : failedProbe(judge(reply));
    expect(afterProbe(judge(first), probe, isRetry)).toEqual({ kind, judgedBy, retry });
  },
);
