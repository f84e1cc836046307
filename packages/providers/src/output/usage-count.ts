import { sumUsage, type Usage } from '@cli-router/core/internal';
import type { UsageFact } from './facts.js';
import { UNKNOWN_USAGE } from './usage.js';

const MAX_OPEN_MESSAGES = 1000;

/** The usage that a stream of facts adds up to. */
export class UsageCount {
  #reported = UNKNOWN_USAGE;
  #earlierMessages = UNKNOWN_USAGE;
  /** A message's counts come again with each of its parts, and subagents' messages interleave. */
  readonly #messages = new Map<string, Usage>();

  /** What the CLI has given as its totals. */
  get reported(): Usage {
    return this.#reported;
  }

  /** The tokens of messages that no total covers, as when the process was killed. */
  get streamed(): Usage {
    return sumUsage([this.#earlierMessages, ...this.#messages.values()]);
  }

  add(fact: UsageFact): void {
    switch (fact.type) {
      case 'usage':
        this.#report(fact.usage);
        break;
      case 'usage-part':
        this.#report(sumUsage([this.#reported, fact.usage]));
        break;
      case 'turn-usage': {
        const total = sumUsage([this.#reported, fact.usage]);
        this.#report({ ...total, cost_usd: fact.usage.cost_usd ?? this.#reported.cost_usd });
        break;
      }
      case 'message-usage':
        this.#addMessage(fact.id, fact.usage);
        break;
    }
  }

  #report(usage: Usage): void {
    this.#reported = usage;
    // A turn that failed may report zeros, whatever it had streamed.
    if (!usage.input_tokens && !usage.output_tokens) return;
    this.#earlierMessages = UNKNOWN_USAGE;
    this.#messages.clear();
  }

  #addMessage(id: string, usage: Usage): void {
    this.#messages.set(id, higherCounts(usage, this.#messages.get(id) ?? UNKNOWN_USAGE));
    const [oldest] = this.#messages;
    if (!oldest || this.#messages.size <= MAX_OPEN_MESSAGES) return;
    this.#earlierMessages = sumUsage([this.#earlierMessages, oldest[1]]);
    this.#messages.delete(oldest[0]);
  }
}

function higherCounts(a: Usage, b: Usage): Usage {
  const higher = (key: keyof Usage): number | null =>
    (a[key] ?? -1) > (b[key] ?? -1) ? a[key] : b[key];
  return {
    input_tokens: higher('input_tokens'),
    output_tokens: higher('output_tokens'),
    cached_tokens: higher('cached_tokens'),
    cost_usd: null,
  };
}
