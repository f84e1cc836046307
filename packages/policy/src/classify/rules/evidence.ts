// The rules that need no reading of the message.

import type { FailureRule } from '../rule.js';

/** The convention of `timeout(1)`, which the router follows too. */
export const TIMEOUT_EXIT_CODE = 124;

export const OWN_PATTERN: FailureRule = {
  name: 'failure-patterns',
  reason: "The user knows their tool, so its 'failure_patterns' come first.",
  examples: [
    { error: { message: 'E_POOL' }, patterns: [{ kind: 'usage_limit', pattern: /^E_POOL/ }] },
  ],
};

export const TIME_LIMIT: FailureRule = {
  name: 'time-limit',
  reason: "A time limit on this machine ended it: the router's, or a wrapper's that exits 124.",
  examples: [{ exitCode: TIMEOUT_EXIT_CODE }],
};

export const REPORTED_BY_CLI: FailureRule = {
  name: 'reported-by-cli',
  reason: "A code in the CLI's structured output, or wording that only it uses, says which kind.",
  examples: [{ error: { message: 'No', kind: 'auth_required' } }],
};

export const NO_RULE: FailureRule = {
  name: 'no-rule',
  reason: 'Nothing shows that the provider is at fault, so the work is taken to be.',
  examples: ['boom', 'Processed 429 files', 'The gateway sneezed (invalid_request_error)', {}],
};
