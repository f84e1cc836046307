import type { ReportedError } from '@cli-router/core/internal';
import { Json } from '../output/json.js';

/** Only a whole page: one that was cut short has no end, and would take later errors with it. */
const ERROR_PAGE = /(?<=\b[45]\d\d\b[^\n<]{0,40})<(?:!doctype html|html)\b[^]*?<\/html>/gi;

const MAX_MESSAGE_LENGTH = 4000;
const MESSAGE_FIELDS = ['error.message', 'message', 'detail', 'error', 'result'];
const STATUS_FIELDS = ['http_status', 'api_error_status', 'status', 'error.code', 'code'];
const CODE_FIELDS = ['error.code', 'error.status', 'error.type', 'code', 'error_kind'];

/**
 * Makes an error of a CLI's message. Many hold an API's JSON body, sometimes several layers deep;
 * that is replaced by its own message and code, so that the first line is worth showing.
 */
export function unwrapError(text: string, knownStatus?: number): ReportedError {
  const start = text.indexOf('{');
  const end = text.lastIndexOf('}') + 1;
  const body = Json.parse(start === -1 ? '' : text.slice(start, end));
  const inner = MESSAGE_FIELDS.map((field) => body.text(field)).find(Boolean);
  if (inner === undefined) return { message: shortened(text), status: knownStatus };

  const stated = STATUS_FIELDS.map((field) => body.number(field)).find(isErrorStatus);
  const { message, status } = unwrapError(inner, knownStatus ?? stated);
  const code = CODE_FIELDS.map((field) => body.text(field)).find(isCode);
  const before = text.slice(0, start).replace(/\[\s*$/, '');
  const after = text.slice(end).replace(/^\s*\]/, '');
  return { message: shortened(`${before}${message}${code ? ` (${code})` : ''}${after}`), status };
}

function shortened(message: string): string {
  return withoutErrorPage(message).trim().slice(0, MAX_MESSAGE_LENGTH);
}

function isCode(text: string | undefined): boolean {
  return text !== undefined && !/^(?:error)?$/i.test(text);
}

/** Some CLIs put an exit code in the field that otherwise holds the HTTP status. */
export function isErrorStatus(code: number | undefined): boolean {
  return code !== undefined && code >= 400 && code < 600;
}

/** Gateways answer with a web page, which CLIs print after the status. Only its title says why. */
export function withoutErrorPage(text: string): string {
  return text.replace(ERROR_PAGE, (page) => /<title>([^<]*)/i.exec(page)?.[1]?.trim() ?? '');
}
