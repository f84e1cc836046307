import type { ReportedError } from '@cli-router/core/internal';
import { isErrorStatus, unwrapError } from '../errors/unwrap.js';
import { Json } from '../output/json.js';

const SIGN_IN_REQUIRED = -32000;
const DETAIL_FIELDS = ['details', 'message', 'error.message', 'error', 'reason'];
const STATUS_FIELDS = ['status', 'statusCode', 'http_status'];

const EARLY_STOPS = new Map([
  ['max_tokens', 'It reached its limit on output tokens'],
  ['max_turn_requests', 'It reached its limit on model calls in one turn'],
  ['refusal', 'The model refused to go on'],
  ['cancelled', 'Its turn was cancelled'],
]);

export interface RpcError {
  readonly code: number;
  readonly message: string;
  readonly data?: unknown;
}

/** The protocol has no code for a limit or an outage, so agents put the cause wherever they like. */
export function readRpcError({ code, message, data }: RpcError): ReportedError {
  const fields = new Json(data);
  const detail = DETAIL_FIELDS.map((field) => fields.text(field)).find(Boolean) ?? textOf(data);
  // JSON-RPC's own label says nothing, and would read as an outage.
  const said = message.replace(/^Internal error(?:: (?:Agent error$)?|$)/, '');
  const parts = said.includes(detail) ? [said] : detail.includes(said) ? [detail] : [said, detail];
  const status = [code, ...STATUS_FIELDS.map((field) => fields.number(field))].find(isErrorStatus);
  const text = parts.join(': ');
  const error = text ? unwrapError(text, status) : { ...ownFailure(message), status };
  return code === SIGN_IN_REQUIRED ? { ...error, kind: 'auth_required' } : error;
}

/** `undefined` for the one reason that may mean success. */
export function readStopReason(reason: string): ReportedError | undefined {
  if (reason === 'end_turn') return undefined;
  return ownFailure(EARLY_STOPS.get(reason) ?? `It stopped for the reason '${reason}'`);
}

/** A failure that is not the provider's, whatever its words are. */
export function ownFailure(message: string): ReportedError {
  return { message, kind: 'command_failed' };
}

function textOf(data: unknown): string {
  if (typeof data === 'string') return data;
  const texts = new Json({ data }).items('data').map(({ value }) => value);
  return texts.filter((value) => typeof value === 'string').join(', ');
}
