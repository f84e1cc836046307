import { sumUsage, updateQuota, type ReportedError, type Usage } from '@cli-router/core/internal';
import type { Reading, Tally } from '../provider.js';
import { BackgroundTasks } from './background-tasks.js';
import { activity, type AnswerFact, type Fact, type Signal } from './facts.js';
import { UNKNOWN_USAGE, UsageCount, type Figure } from './usage.js';

const MAX_DENIED_CALLS = 50;

export const NOTHING_FOUND: Reading = {
  answer: undefined,
  error: undefined,
  usage: UNKNOWN_USAGE,
  sessionId: undefined,
  denied: [],
};

/** What a stream of facts adds up to. */
export class FactTotals {
  readonly #answer = new Answer();
  readonly #usage = new UsageCount();
  readonly #tasks = new BackgroundTasks();
  #error: ReportedError | undefined;
  #sessionId: string | undefined;
  #retried: ReportedError | undefined;
  #paidOverage: Reading['paidOverage'];
  #model: string | undefined;
  #quota: Tally['quota'] = [];
  #reachedCap = false;
  #hasWorked = false;
  #hasResult = false;
  readonly #denied = new Set<string>();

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
        this.#hasResult = true;
        return this.#tasks.atResult();
      case 'turn-started':
        this.#tasks.atNextTurn();
        return this.#hasResult ? activity('thinking') : undefined;
      case 'paid-overage':
        this.#paidOverage = { resetsAt: fact.resetsAt ?? this.#paidOverage?.resetsAt };
        break;
      case 'session':
        this.#sessionId = fact.id ?? this.#sessionId;
        break;
      case 'model':
        this.#model = fact.name ?? this.#model;
        break;
      case 'quota':
        this.#quota = updateQuota(this.#quota, fact.windows);
        break;
      case 'cap-reached':
        this.#reachedCap = true;
        break;
      case 'answer':
      case 'answer-part':
      case 'answer-complete':
      case 'turn-answer':
      case 'all-text':
        this.#answer.add(fact);
        break;
      case 'usage':
      case 'usage-part':
      case 'turn-usage':
      case 'message-usage':
      case 'totals-restart':
        this.#usage.add(fact);
        break;
      case 'tasks':
      case 'task-ended':
        this.#tasks.add(fact);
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

  /** `earlier` is what the conversation had used, which the CLI's `cumulative` figures include. */
  tally(earlier: Usage | undefined, cumulative: readonly Figure[]): Tally {
    return {
      counted: this.#usage.reportedSince(earlier, cumulative),
      streamed: this.#usage.streamed,
      calls: this.#usage.calls,
      model: this.#model,
      quota: this.#quota,
      sessionId: this.#sessionId,
    };
  }

  toReading({ counted, streamed }: Tally): Reading {
    return {
      answer: this.#answer.text,
      error: this.#error ?? this.#tasks.error,
      usage: sumUsage([counted, streamed]),
      hasWorked: this.#hasWorked,
      unfinished: this.#tasks.unfinished,
      sessionId: this.#sessionId,
      denied: [...this.#denied],
      paidOverage: this.#paidOverage,
      reachedCap: this.#reachedCap,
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

const MAX_LENGTH = 64 * 1024 * 1024;

/** The answer that a stream of facts adds up to. */
class Answer {
  #text = '';
  #isComplete = false;

  get text(): string {
    return this.#text;
  }

  add(fact: AnswerFact): void {
    switch (fact.type) {
      case 'answer':
        this.#text = fact.text;
        break;
      case 'answer-part':
        if (this.#isComplete) this.#text = '';
        this.#isComplete = false;
        this.#append(fact.text);
        break;
      case 'answer-complete':
        this.#isComplete = true;
        break;
      case 'turn-answer':
        if (fact.text.trim() === '') break;
        this.#append(this.#text === '' ? fact.text : `\n\n${fact.text}`);
        break;
      case 'all-text': {
        const last = this.#text.trim();
        if (last === '' || !fact.text.trimEnd().endsWith(last)) this.#text = fact.text;
        break;
      }
    }
  }

  #append(text: string): void {
    if (this.#text.length < MAX_LENGTH) this.#text += text;
  }
}
