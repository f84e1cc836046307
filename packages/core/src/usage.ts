import type { CostSource, ModelUsage, Tokens, Usage } from './vocabulary.js';

const WEAKEST_FIRST: readonly CostSource[] = ['estimated', 'priced', 'reported'];

export const TOKEN_KINDS = ['input', 'cache_read', 'cache_write', 'output'] as const;

/** Adds up what is known; a total stays `null` only if no part of it is. */
export function sumUsage(all: readonly (Usage | undefined)[]): Usage {
  const parts = all.filter((part) => part !== undefined);
  const sources = parts.flatMap(({ cost_usd, cost_source = 'reported' }) =>
    cost_usd === null ? [] : cost_source,
  );
  const cost_source = WEAKEST_FIRST.find((source) => sources.includes(source));
  const output_tokens = sumKnown(parts.map((part) => part.output_tokens));
  const cache_write_tokens = sumKnown(parts.map((part) => part.cache_write_tokens));
  const cost = sumKnown(parts.map((part) => part.cost_usd));
  // A rejected request's $0 says nothing of what the tokens of another part cost.
  const cost_usd = cost === 0 && cost_source === 'reported' && output_tokens ? null : cost;
  const models = parts.flatMap(({ by_model = {} }) => Object.entries(by_model));
  return {
    input_tokens: sumKnown(parts.map((part) => part.input_tokens)),
    output_tokens,
    cached_tokens: sumKnown(parts.map((part) => part.cached_tokens)),
    ...(cache_write_tokens !== null && { cache_write_tokens }),
    cost_usd,
    ...(cost_usd !== null && { cost_source }),
    ...(parts.some((part) => part.on_subscription) && { on_subscription: true }),
    ...(models.length > 0 && { by_model: sumByModel(models) }),
  };
}

/** The total of the amounts that are known, or `null` if none is. */
export function sumKnown(amounts: readonly (number | null | undefined)[]): number | null {
  const known = amounts.filter((amount) => typeof amount === 'number');
  // Rounded, so that 0.1 + 0.7 reaches a budget of 0.8.
  return known.length > 0 ? Number(known.reduce((a, b) => a + b).toFixed(9)) : null;
}

/** The four counts of a usage, with 0 for those that are unknown. */
export function tokensOf(usage: Usage): Tokens {
  const cache_read = usage.cached_tokens ?? 0;
  const cache_write = usage.cache_write_tokens ?? 0;
  const input = Math.max((usage.input_tokens ?? 0) - cache_read - cache_write, 0);
  return { input, cache_read, cache_write, output: usage.output_tokens ?? 0 };
}

export function tokensFrom(count: (kind: keyof Tokens) => number): Tokens {
  return {
    input: count('input'),
    cache_read: count('cache_read'),
    cache_write: count('cache_write'),
    output: count('output'),
  };
}

function sumByModel(entries: readonly (readonly [string, ModelUsage])[]): Usage['by_model'] {
  const totals = new Map<string, ModelUsage>();
  for (const [model, usage] of entries) {
    const earlier = totals.get(model);
    totals.set(model, {
      ...tokensFrom((kind) => usage[kind] + (earlier?.[kind] ?? 0)),
      cost_usd: sumKnown([usage.cost_usd, earlier?.cost_usd]),
    });
  }
  return Object.fromEntries(totals);
}
