import { sumKnown, sumUsage, tokensFrom, tokensOf, type Usage } from '@cli-router/core/internal';

const MAX_OPEN_MESSAGES = 1000;

export const TOKENS = ['input_tokens', 'output_tokens', 'cached_tokens'] as const;

type Count = number | null | undefined;

/** One of the totals that a CLI may keep for a whole conversation. */
export type Figure = (typeof TOKENS)[number] | 'cost_usd';

export interface Counts {
  /** All input, including `cached` and `written`. */
  readonly input?: Count;
  readonly output?: Count;
  readonly cached?: Count;
  /** The tokens that were written to the cache. */
  readonly written?: Count;
  readonly cost?: Count;
  readonly model?: string | undefined;
}

export type UsageFact =
  /** The CLI's own total, which replaces the usage so far. `cumulative` overrides the provider's. */
  | { readonly type: 'usage'; readonly usage: Usage; readonly cumulative?: readonly Figure[] }
  | { readonly type: 'usage-part'; readonly usage: Usage }
  /** The tokens of one turn, with the cost of all the turns so far. */
  | { readonly type: 'turn-usage'; readonly usage: Usage }
  /** The counts so far of one message. They stand in until a total covers it. */
  | { readonly type: 'message-usage'; readonly id: string; readonly counts: Counts }
  /** This release of the CLI counts from nothing when it continues a conversation. */
  | { readonly type: 'totals-restart' };

export const UNKNOWN_USAGE: Usage = usageOf({});

export function usageOf({ input, output, cached, written, cost, model }: Counts): Usage {
  const usage: Usage = {
    input_tokens: input ?? null,
    output_tokens: output ?? null,
    cached_tokens: cached ?? null,
    ...(written ? { cache_write_tokens: written } : {}),
    // Tokens at no cost mean a model whose price the CLI does not know.
    cost_usd: cost === 0 && output ? null : (cost ?? null),
  };
  if (!model || !hasTokens(usage)) return usage;
  return { ...usage, by_model: { [model]: { ...tokensOf(usage), cost_usd: usage.cost_usd } } };
}

/** For the CLIs whose `input` leaves out the cache, as Anthropic's does. */
export function plusCache(counts: Counts): Counts {
  return { ...counts, input: sum(counts.input, counts.cached, counts.written) };
}

export function usageBesideCache(counts: Counts): Usage {
  return usageOf(plusCache(counts));
}

/** The total of the counts that are known, or `null` if none is. */
export function sum(...counts: Count[]): number | null {
  return sumKnown(counts);
}

export function hasTokens({ input_tokens, output_tokens }: Usage): boolean {
  return Boolean(input_tokens) || Boolean(output_tokens);
}

/** What one attempt used, given the totals that it reported and what its conversation used before. */
export function ownUsage(reported: Usage, earlier: Usage, cumulative: readonly Figure[]): Usage {
  const own = { ...reported };
  for (const figure of cumulative) {
    const total = reported[figure];
    if (total === null) continue;
    const rest = sum(total, -(earlier[figure] ?? 0)) ?? 0;
    // Totals that have shrunk were started again from nothing.
    if (rest < 0) return reported;
    own[figure] = rest;
  }
  if (cumulative.includes('input_tokens')) return { ...own, ...ownDetails(reported, earlier) };
  // A killed process reports no cost, so a difference of totals would count its share again.
  const costs = Object.values(reported.by_model ?? {}).map(({ cost_usd }) => cost_usd);
  return costs.length === 0 || costs.includes(null) ? own : { ...own, cost_usd: sum(...costs) };
}

function ownDetails(reported: Usage, earlier: Usage): Partial<Usage> {
  const written = (reported.cache_write_tokens ?? 0) - (earlier.cache_write_tokens ?? 0);
  const models = Object.entries(reported.by_model ?? {}).map(([model, total]) => {
    const before = earlier.by_model?.[model];
    const tokens = tokensFrom((kind) => Math.max(total[kind] - (before?.[kind] ?? 0), 0));
    return [model, { ...tokens, cost_usd: null }] as const;
  });
  // What an earlier release stored does not say which model used it.
  const isKnown = models.length > 0 && (earlier.by_model !== undefined || !hasTokens(earlier));
  return {
    cache_write_tokens: written > 0 ? written : undefined,
    by_model: isKnown ? Object.fromEntries(models) : undefined,
  };
}

/** The usage that a stream of facts adds up to. */
export class UsageCount {
  #reported = UNKNOWN_USAGE;
  #cumulative: readonly Figure[] | undefined;
  #restarts = false;
  #calls = 0;
  #earlierMessages = UNKNOWN_USAGE;
  /** A message's counts come again with each of its parts, and subagents' messages interleave. */
  readonly #messages = new Map<string, Counts>();

  /** How many model calls have been seen. */
  get calls(): number {
    return this.#calls;
  }

  /** The tokens of messages that no total covers, as when the process was killed. */
  get streamed(): Usage {
    return sumUsage([this.#earlierMessages, ...Array.from(this.#messages.values(), usageOf)]);
  }

  /** This process's share of the totals that the CLI has given. */
  reportedSince(earlier: Usage | undefined, cumulative: readonly Figure[]): Usage {
    if (!earlier || this.#restarts) return this.#reported;
    return ownUsage(this.#reported, earlier, this.#cumulative ?? cumulative);
  }

  add(fact: UsageFact): void {
    switch (fact.type) {
      case 'usage':
        this.#cumulative = fact.cumulative;
        this.#report(fact.usage);
        break;
      case 'usage-part':
        this.#calls++;
        this.#report(sumUsage([this.#reported, fact.usage]));
        break;
      case 'turn-usage': {
        const total = sumUsage([this.#reported, fact.usage]);
        this.#report({ ...total, cost_usd: fact.usage.cost_usd ?? this.#reported.cost_usd });
        break;
      }
      case 'message-usage':
        this.#addMessage(fact.id, fact.counts);
        break;
      case 'totals-restart':
        this.#restarts = true;
        break;
    }
  }

  #report(usage: Usage): void {
    const hasCostRisen = (usage.cost_usd ?? 0) > (this.#reported.cost_usd ?? 0);
    this.#reported = usage;
    // A turn that failed may report zeros, whatever it had streamed.
    if (!hasTokens(usage) && !hasCostRisen) return;
    this.#earlierMessages = UNKNOWN_USAGE;
    this.#messages.clear();
  }

  #addMessage(id: string, counts: Counts): void {
    const earlier = this.#messages.get(id);
    if (!earlier) this.#calls++;
    this.#messages.set(id, higherCounts(counts, earlier ?? {}));
    const [oldest] = this.#messages;
    if (!oldest || this.#messages.size <= MAX_OPEN_MESSAGES) return;
    this.#earlierMessages = sumUsage([this.#earlierMessages, usageOf(oldest[1])]);
    this.#messages.delete(oldest[0]);
  }
}

function higherCounts(a: Counts, b: Counts): Counts {
  const higher = (key: 'input' | 'output' | 'cached' | 'written'): Count =>
    (a[key] ?? -1) > (b[key] ?? -1) ? a[key] : b[key];
  return {
    input: higher('input'),
    output: higher('output'),
    cached: higher('cached'),
    written: higher('written'),
    model: a.model ?? b.model,
  };
}
