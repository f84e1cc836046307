import type { QuotaWindow, ReportedError } from '@cli-router/core/internal';
import type { Json } from './json.js';
import type { UsageFact } from './usage.js';

/** What a running tool's output has just shown. */
export type Signal =
  /** The model produced something, so it is not stuck in retries. */
  | { readonly type: 'activity'; readonly kind: ActivityKind; readonly text: string }
  | {
      readonly type: 'retrying';
      readonly error: ReportedError;
      /** How long it will wait before the next try, if it says. */
      readonly delaySeconds?: number | undefined;
    }
  /** The final result has arrived; the process has nothing left to do but exit. */
  | {
      readonly type: 'finished';
      /** How long to wait first, for commands that it has left running in the background. */
      readonly waitSeconds?: number;
    };

export type ActivityKind = 'text' | 'thinking' | 'tool' | 'diff';

/** What an event says, in terms that are the same for every CLI. */
export type Fact =
  | Signal
  | { readonly type: 'session'; readonly id: string | undefined }
  /** The model that the CLI runs on, by its full name. */
  | { readonly type: 'model'; readonly name: string | undefined }
  | { readonly type: 'quota'; readonly windows: readonly QuotaWindow[] }
  /** The CLI stopped because it had spent what its command line allowed. */
  | { readonly type: 'cap-reached' }
  /** After a result, this shows that it was not the last. */
  | { readonly type: 'turn-started' }
  | AnswerFact
  | UsageFact
  | TaskFact
  /** The wait before the retry that was last announced, when that comes on a line of its own. */
  | { readonly type: 'retry-delay'; readonly seconds: number }
  | { readonly type: 'paid-overage'; readonly resetsAt: number | undefined }
  /** Stands until `recovered`, or until the model says something more. */
  | { readonly type: 'error'; readonly error: ReportedError }
  | { readonly type: 'recovered' }
  | { readonly type: 'denied'; readonly call: string };

export type AnswerFact =
  /** Replaces the answer so far. */
  | { readonly type: 'answer'; readonly text: string }
  | { readonly type: 'answer-part'; readonly text: string }
  /** The parts so far are the answer, unless more follow. */
  | { readonly type: 'answer-complete' }
  /** One of several. A later one may be the real answer or a closing remark, so all are kept. */
  | { readonly type: 'turn-answer'; readonly text: string }
  /** All that the model said. It is the answer if no last message can be told from the rest. */
  | { readonly type: 'all-text'; readonly text: string };

export interface BackgroundTask {
  readonly id: string;
  readonly description: string;
  /** A subagent, as opposed to a command. */
  readonly isAgent: boolean;
}

export type TaskFact =
  /** All the background tasks that are running now. */
  | { readonly type: 'tasks'; readonly tasks: readonly BackgroundTask[] }
  | { readonly type: 'task-ended'; readonly id: string; readonly wasStopped: boolean };

export const FINISHED: Fact = { type: 'finished' };
export const RECOVERED: Fact = { type: 'recovered' };

const MAX_ACTIVITY_LENGTH = 2000;
const MAX_CALL_LENGTH = 120;
/** A window can be overdrawn, but not by as much again. */
const MOST_USED = 2;
const LATEST_RESET_SECONDS = 1e11;
const SUBJECT_FIELDS = ['command', 'file_path', 'filePath', 'path', 'pattern', 'query', 'url'];

export function activity(kind: ActivityKind, text = ''): Signal {
  return { type: 'activity', kind, text: text.slice(0, MAX_ACTIVITY_LENGTH) };
}

export function toolCall(name: string | undefined, input: Json): Signal {
  return activity('tool', describeCall(name, input));
}

export function session(id: string | undefined): Fact {
  return { type: 'session', id };
}

/** A window of a quota, unless the CLI has left out or changed one of its fields. */
export function quotaWindow(
  minutes: number | undefined,
  used: number | undefined,
  resetsAtSeconds: number | undefined,
): QuotaWindow[] {
  if (!minutes || used === undefined || resetsAtSeconds === undefined) return [];
  // A percentage or milliseconds, taken at their word, would hold a route at its reserve for good.
  if (used > MOST_USED || Math.abs(resetsAtSeconds) > LATEST_RESET_SECONDS) return [];
  return [{ minutes, used, resets_at: new Date(resetsAtSeconds * 1000).toISOString() }];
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
