import { sumUsage, type ReportedError, type Usage } from '@cli-router/core';
import type { Reading, Signal } from '../provider.js';
import type { Fact } from './facts.js';
import { UNKNOWN_USAGE } from './usage.js';

const MAX_ANSWER_LENGTH = 64 * 1024 * 1024;
const MAX_DENIED_CALLS = 50;

export const NOTHING_FOUND: Reading = {
  answer: undefined,
  error: undefined,
  usage: UNKNOWN_USAGE,
  sessionId: undefined,
  denied: [],
};

/** What a stream of facts adds up to. */
export class Findings {
  #answer = '';
  #error: ReportedError | undefined;
  #usage: Usage = UNKNOWN_USAGE;
  #sessionId: string | undefined;
  #retried: ReportedError | undefined;
  #paidOverage: Reading['paidOverage'];
  #hasWorked = false;
  readonly #denied = new Set<string>();

  /** Whether the model has produced anything. */
  get hasWorked(): boolean {
    return this.#hasWorked;
  }

  get sessionId(): string | undefined {
    return this.#sessionId;
  }

  /** Takes in a fact, and hands it back if it is one that the caller acts on at once. */
  add(fact: Fact): Signal | undefined {
    switch (fact.type) {
      case 'activity':
        this.#hasWorked = true;
        // A request that merely got through may be a side call, made after the turn failed.
        if (fact.text !== '') this.#error = undefined;
        return fact;
      case 'retrying':
        this.#retried = fact.error;
        return fact;
      case 'retry-delay':
        return (
          this.#retried && { type: 'retrying', error: this.#retried, delaySeconds: fact.seconds }
        );
      case 'finished':
        return fact;
      case 'paid-overage':
        this.#paidOverage = { resetsAt: fact.resetsAt ?? this.#paidOverage?.resetsAt };
        break;
      case 'session':
        this.#sessionId = fact.id ?? this.#sessionId;
        break;
      case 'answer':
        this.#answer = fact.text;
        break;
      case 'answer-part':
        if (this.#answer.length < MAX_ANSWER_LENGTH) this.#answer += fact.text;
        break;
      case 'usage':
        this.#usage = fact.usage;
        break;
      case 'usage-part':
        this.#usage = sumUsage([this.#usage, fact.usage]);
        break;
      case 'error':
        this.#error = withEarlierDetail(fact.error, this.#error);
        break;
      case 'recovered':
        this.#error = undefined;
        break;
      case 'denied':
        if (this.#denied.size < MAX_DENIED_CALLS) this.#denied.add(fact.call);
        break;
    }
    return undefined;
  }

  toReading(): Reading {
    return {
      answer: this.#answer,
      error: this.#error,
      usage: this.#usage,
      sessionId: this.#sessionId,
      denied: [...this.#denied],
      paidOverage: this.#paidOverage,
    };
  }
}

/** One error often comes twice, and the closing event has fewer fields than the first. */
function withEarlierDetail(error: ReportedError, earlier?: ReportedError): ReportedError {
  if (earlier?.message !== error.message) return error;
  return {
    message: error.message,
    status: error.status ?? earlier.status,
    kind: error.kind ?? earlier.kind,
    resetsAt: error.resetsAt ?? earlier.resetsAt,
  };
}
