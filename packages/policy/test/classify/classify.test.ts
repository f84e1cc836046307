import type { FailurePatterns, ReportedError } from '@cli-router/core';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { classifyFailure } from '../../src/index.js';

const classify = (error?: ReportedError, exitCode = 1, patterns: FailurePatterns = []) =>
  classifyFailure({ exitCode, error, patterns });

describe('the order of evidence', () => {
  const error = { message: 'Not logged in', status: 503, kind: 'usage_limit' } as const;

  test('is the user’s patterns, exit 124, the structure, the status and then the words', () => {
    const patterns = [{ kind: 'command_failed', pattern: /logged/m }] as const;
    expect(classify(error, 124, patterns)).toBe('command_failed');
    expect(classify(error, 124)).toBe('timeout');
    expect(classify(error)).toBe('usage_limit');
    expect(classify({ ...error, kind: undefined })).toBe('transport_failure');
    expect(classify({ message: error.message })).toBe('auth_required');
    expect(classify(undefined)).toBe('command_failed');
  });

  test('only the user’s patterns see the lines around the error', () => {
    const surrounded = { message: 'giving up', context: 'E_POOL: quota exceeded\ngiving up' };
    const patterns = [{ kind: 'usage_limit', pattern: /^E_POOL/gm }] as const;
    expect(classify(surrounded, 1, patterns)).toBe('usage_limit');
    expect(classify(surrounded, 1, patterns)).toBe('usage_limit');
    expect(classify(surrounded)).toBe('command_failed');
  });
});

test.each([
  [400, 'Something', 'command_failed'],
  [400, 'The API key has expired', 'auth_required'],
  [400, 'The connection error field is unknown', 'command_failed'],
  [401, 'Something', 'auth_required'],
  [401, 'Insufficient balance', 'usage_limit'],
  [401, 'model: m; cause: keys are not supported here', 'auth_required'],
  [402, 'Something', 'usage_limit'],
  [403, 'Your team has reached its spending limit', 'usage_limit'],
  [403, 'This project does not have access to model m', 'unsupported_model'],
  [403, 'The content violates our guidelines', 'command_failed'],
  [404, 'Something', 'command_failed'],
  [408, 'Something', 'timeout'],
  [429, 'Reduce the prompt: max tokens per minute', 'usage_limit'],
  [500, 'The input exceeds the context window', 'command_failed'],
  [529, 'Something', 'transport_failure'],
])('status %i with %j is %s', (status, message, kind) => {
  expect(classify({ message, status })).toBe(kind);
});

const WORDINGS = {
  usage_limit: [
    'You’ve hit your weekly limit',
    '5-hour limit reached ∙ resets 9am',
    'Error: HTTP 429',
    'acme.RateLimitError: slow down',
    'This call would exceed your account rate limit',
    'code: insufficient_quota',
    'RESOURCE_EXHAUSTED',
    'Your team is out of credits',
    'The allowance is used up',
    'Key limit exceeded',
    '✕ [API Error: Quota exceeded]',
    'You have reached your acme-2.5 quota',
    'You reached this week’s message cap',
    'The account is in arrears',
    'You are out of Acme messages',
    'This team does not have any credits',
    'Request too large on tokens per min (TPM)',
  ],
  auth_required: [
    'You are not signed in',
    'Session ended, please log in',
    'Run `acme login` first',
    'Error: Unauthorized',
    'The refresh token was revoked',
    'Missing environment variable ACME_API_KEY',
    'request failed with status code 403',
    'This account has been suspended',
    'The project was denied access',
    'Missing Authorization header',
    'You must set one of:\n- ACME_PROJECT.\n- ACME_API_KEY.',
    'The key is missing scopes: model.request',
    'Error: 401 "bad token"',
    'checking the token: unauthorised',
  ],
  timeout: [
    'The request timed out',
    'stream closed: idle timeout',
    'Error: timed out',
    'Streaming setup timeout',
    'The stream was idle for 90 s',
    'The request exceeded its deadline',
    'timed out waiting for the first event',
  ],
  transport_failure: [
    'getaddrinfo ENOTFOUND api.example.com',
    'Could not connect to the server',
    'TypeError: fetch failed',
    'Attempt 2 failed. Error: socket hang up',
    'The service is overloaded',
    '502 Bad Gateway',
    'Acme is down for planned maintenance',
    'no healthy upstream',
    'IO error: Verbindung getrennt (os error 10054)',
    'h2 protocol error',
    'stream disconnected',
    'request to https://api.example.com/v1 failed, reason:',
    'peer closed the connection early',
    'The network socket disconnected',
    'The endpoint is unavailable',
    'I apologize, but the connection was reset',
  ],
  unsupported_model: [
    'unknown model "m"',
    'The model `m` does not exist',
    'ProviderModelNotFoundError',
    'The model m has been retired',
    'Model Not Exist',
  ],
  command_failed: [
    'boom',
    'Processed 429 files',
    'Error: line 401: unexpected token',
    'Error: 500 lines were skipped',
    'The rate limit module is unfinished',
    'FAIL login.test.ts: invalid API key',
    '✕ answers 429 Too Many Requests',
    'expected 200 but got 503 Service Unavailable',
    'src/api.ts:12: connection refused',
    "+  throw new Error('quota exceeded');",
    "ENOENT: no such file 'rate_limit_error.py'",
    'Fixed the "Not logged in" message',
    'The route now returns 401 Unauthorized',
    "fatal: Authentication failed for 'https://example.com/repo'",
    'Cannot connect to the Docker daemon',
    'MCP server "db": connection closed',
    'Disk quota exceeded',
    'Reached heap limit',
    'Blocked: `gh pr list` says the rate limit is exceeded',
    'The route still returns 401 Unauthorized',
    'I could not finish: the mock answers 503 Service Unavailable',
    'Error loading config.toml: invalid type for request_timeout',
    'stream_idle_timeout_ms must be positive',
    'pre-commit: bad subject "Handle quota exceeded"',
    'docker pull failed: you have reached your pull rate limit',
    'Unknown model field: name',
    'Step budget exhausted (40/40)',
    'Could not connect to the IDE extension',
    '✗ Run the benchmark\n  $ ./bench\n  connection reset by peer',
    'failed to connect to /run/acme/control.sock',
    'The app server closed the connection',
    'The key in .env is an invalid API key, so I stopped',
    'The deploy fails with "quota exceeded for addresses"',
    'The site still answers 502 Bad Gateway',
    'Error executing tool fetch: 401 Unauthorized',
    'Unknown argument: request timeout',
    'You have reached the turn limit',
    'I gave up, as the shop answers "429 Too Many Requests"',
    'The shop answers 503 Service Unavailable to my retry code',
    'The command timed out',
    'stream disconnected: the prompt is too long',
    'stream disconnected: flagged as violating our usage policy',
  ],
};

describe.each(Object.entries(WORDINGS))('%s', (kind, messages) => {
  test.each(messages)('%s', (message) => {
    expect(classify({ message })).toBe(kind);
  });
});

describe('an error in words that no rule lists', () => {
  const ofAgent = (message: string, status?: number) =>
    classifyFailure({ exitCode: 1, error: { message, status }, patterns: [], isAgent: true });

  test.each([
    ['This model runs on credits, and you have $0.00.', 'usage_limit'],
    ['Sorry. Your free tier has ended.', 'usage_limit'],
    ['The SSO session of this profile has lapsed', 'auth_required'],
    ['The authentication did not complete', 'auth_required'],
    ['No data for 90 s, giving up', 'timeout'],
    ['The keepalive ping timed out', 'timeout'],
    ['Your internet seems unreliable', 'transport_failure'],
    ['The response stopped arriving', 'transport_failure'],
  ])('is judged by its subject only from an agent CLI: %s', (message, kind) => {
    expect(ofAgent(message)).toBe(kind);
    expect(classify({ message })).toBe('command_failed');
  });

  test.each([
    'Credits are shown on the billing page',
    'The plugin could not open a socket. No connection was made.',
    'The sandbox has no network',
    'could not set up the local proxy',
    'The preview server is not running',
    '--login cannot be combined with anything',
    'The model gave an empty response',
    'It went wrong, and there is no more at https://example.com/auth/quota',
  ])('does not fall back without trouble at the provider: %s', (message) => {
    expect(ofAgent(message)).toBe('command_failed');
  });

  test('is at most an empty account when the request was refused', () => {
    expect(ofAgent('This draws on extra usage, not on your plan', 400)).toBe('usage_limit');
    expect(ofAgent('The server does not take this field', 400)).toBe('command_failed');
  });
});

test('a number that is not called a status never causes a fallback', () => {
  const place = fc.constantFrom('line ', 'commit ', 'id=', 'port ', 'took ', '#');
  fc.assert(
    fc.property(place, fc.integer({ min: 400, max: 599 }), (before, number) => {
      expect(classify({ message: `Error: stopped at ${before}${number}` })).toBe('command_failed');
    }),
    { seed: 3 },
  );
});
