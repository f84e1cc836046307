import type { OperationalKind } from '@cli-router/core/internal';
import type { FailureRule } from '../rule.js';

export interface StatusRule extends FailureRule {
  readonly kind: OperationalKind;
  readonly covers: (status: number) => boolean;
}

export const LIMIT_STATUS: StatusRule = {
  name: 'status-limit',
  reason: 'HTTP 402 and 429 are limits, even when they advise a shorter prompt.',
  kind: 'usage_limit',
  covers: (status) => status === 402 || status === 429,
  examples: ['Error: HTTP 429', { error: { message: 'The prompt is too long', status: 402 } }],
};

export const OUTAGE_STATUSES: readonly StatusRule[] = [
  {
    name: 'status-server-error',
    reason: 'HTTP 5xx is the fault of the server, and 499 is a request that a proxy saw cut off.',
    kind: 'transport_failure',
    covers: (status) => status >= 499,
    examples: ['502 Bad Gateway', '{"code": 529}', '499 status code'],
  },
  {
    name: 'status-timeout',
    reason: 'HTTP 408 is a request that the server gave up waiting for.',
    kind: 'timeout',
    covers: (status) => status === 408,
    examples: ['The API sent an error (408)'],
  },
];

export const LOGIN_STATUS: StatusRule = {
  name: 'status-login',
  reason: 'HTTP 401 and 403 refuse the login, unless their words name a limit or a model.',
  kind: 'auth_required',
  covers: (status) => status === 401 || status === 403,
  examples: ['status code 403', 'Error: 401 "bad token"', 'Failed to fetch the model list: 401'],
};

/** The names of HTTP 400, for CLIs that print the body of the response and not its status. */
export const BAD_REQUEST_CODE = /\((?:invalid_request(?:_error)?|bad_request|INVALID_ARGUMENT)\)/;

/** A number counts only beside a word that makes it a status: 429 is a line number too. */
const STATUS_FORMS = [
  /\b(?:HTTP(?:\/[\d.]+| error| status)?|status(?:[ _]?code)?|error code|API error|rejected|returned error)["']?[ :=(]{1,3}([45]\d\d)\b(?![.:,-]\d)/i,
  /\b([45]\d\d)\W{1,3}(?:Client Error|Server Error|Bad Request|Unauthorized|Payment Required|Forbidden|Not Found|Request Timeout|Too Many Requests|Internal Server Error|Bad Gateway|Service Unavailable|Gateway Time-?out|Overloaded|status code)/i,
  /\b(?:Unauthorized|Forbidden|error) \(([45]\d\d)\)/i,
  /["']code\\*["']: ?([45]\d\d)\b/,
  // SDKs put the status first, before a message that starts like a sentence or a body.
  /(?:^|[Ee]rror: )(40[0-48]|413|422|429|50[0-4]|529)(?: ["A-Z{]| \1\b|$)/,
  /\b(?:failed|unable) to (?:list|fetch|get|load|retrieve) (?:\w+ ){0,2}(?:models?(?: list)?|token|completion|response): ([45]\d\d)(?:$| [A-Z])/im,
];

/** The HTTP status that a message states in words. */
export function statedStatus(message: string): number | undefined {
  const digits = STATUS_FORMS.map((form) => form.exec(message)?.[1]).find(Boolean);
  return digits === undefined ? undefined : Number(digits);
}
