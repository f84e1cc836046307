import { describe, expect, test } from '@jest/globals';
import { says, type TextRule } from '../../src/classify/rule.js';
import { certaintyOf, FAILURE_RULES, judgeFailure, type FailureRule } from '../../src/index.js';

const judge = (example: FailureRule['examples'][number]) =>
  judgeFailure({
    exitCode: 1,
    error: undefined,
    patterns: [],
    isAgent: true,
    ...(typeof example === 'string' ? { error: { message: example } } : example),
  });

describe.each(FAILURE_RULES)('$name', (rule) => {
  test('decides each of its examples, which between them use each of its patterns', () => {
    expect(rule.examples.length).toBeGreaterThan(0);
    expect(rule.examples.filter((example) => judge(example).judgedBy !== rule.name)).toEqual([]);

    const messages = rule.examples.filter((example) => typeof example === 'string');
    const { patterns = [] } = rule as Partial<TextRule>;
    expect(patterns.filter((one) => !messages.some((text) => says(text, [one])))).toEqual([]);
  });
});

test('no two rules share a name', () => {
  expect(new Set(FAILURE_RULES.map(({ name }) => name)).size).toBe(FAILURE_RULES.length);
});

test.each([
  ['Not logged in', 'auth_required', 'known'],
  ['Authentication cancelled by user', 'auth_required', 'known'],
  ['Your internet seems unreliable', 'transport_failure', 'guessed'],
  ['Rule 12 forbids it', 'command_failed', 'unknown'],
  ['HTTP 400: the gateway is not happy', 'command_failed', 'unknown'],
  ['The gateway is not happy (invalid_request_error)', 'command_failed', 'unknown'],
  ['See the billing page (invalid_request_error)', 'command_failed', 'unknown'],
  ['The balance is too low (invalid_request_error)', 'usage_limit', 'known'],
  ['Failed to load line: 403', 'command_failed', 'unknown'],
  ["The linter isn't configured yet", 'command_failed', 'unknown'],
  ['The prompt is too long', 'command_failed', 'own'],
  ['unknown option --x', 'command_failed', 'own'],
  ['unknown model m', 'unsupported_model', 'own'],
])('%j is %s, and that is %s', (message, kind, certainty) => {
  expect([judge(message).kind, certaintyOf(judge(message))]).toEqual([kind, certainty]);
});
