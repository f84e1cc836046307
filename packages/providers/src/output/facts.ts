import type { ReportedError, Usage } from '@cli-router/core';
import type { ActivityKind, Signal } from '../provider.js';
import type { Json } from './json.js';

/** What an event says, in terms that are the same for every CLI. */
export type Fact =
  | Signal
  | { readonly type: 'session'; readonly id: string | undefined }
  /** Replaces the answer so far. */
  | { readonly type: 'answer'; readonly text: string }
  | { readonly type: 'answer-part'; readonly text: string }
  /** The CLI's own total, which replaces the usage so far. */
  | { readonly type: 'usage'; readonly usage: Usage }
  | { readonly type: 'usage-part'; readonly usage: Usage }
  /** The wait before the retry that was last announced, when that comes on a line of its own. */
  | { readonly type: 'retry-delay'; readonly seconds: number }
  | { readonly type: 'paid-overage'; readonly resetsAt: number | undefined }
  /** Stands until `recovered`, or until the model says something more. */
  | { readonly type: 'error'; readonly error: ReportedError }
  | { readonly type: 'recovered' }
  | { readonly type: 'denied'; readonly call: string };

export const FINISHED: Fact = { type: 'finished' };
export const RECOVERED: Fact = { type: 'recovered' };

const MAX_ACTIVITY_LENGTH = 2000;
const MAX_CALL_LENGTH = 120;
const SUBJECT_FIELDS = ['command', 'file_path', 'filePath', 'path', 'pattern', 'query', 'url'];

export function activity(kind: ActivityKind, text = ''): Signal {
  return { type: 'activity', kind, text: text.slice(0, MAX_ACTIVITY_LENGTH) };
}

export function session(id: string | undefined): Fact {
  return { type: 'session', id };
}

export function answer(text = ''): Fact {
  return { type: 'answer', text };
}

export function failure(error: ReportedError): Fact {
  return { type: 'error', error };
}

export function retrying(error: ReportedError, delaySeconds?: number): Fact {
  return { type: 'retrying', error, delaySeconds };
}

export function denied(call: string): Fact {
  return { type: 'denied', call };
}

/** A tool call in one short line, such as `Bash npm test`. */
export function describeCall(name: string | undefined, input: Json): string {
  const subject = SUBJECT_FIELDS.map((field) => input.text(field)).find(Boolean) ?? '';
  return `${name ?? 'tool'} ${subject.slice(0, MAX_CALL_LENGTH)}`.replace(/\s+/g, ' ').trim();
}
