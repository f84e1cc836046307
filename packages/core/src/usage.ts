import type { Usage } from './vocabulary.js';

/** Adds up what is known; a total stays `null` only if no part of it is. */
export function sumUsage(parts: readonly (Usage | undefined)[]): Usage {
  const total = (key: keyof Usage): number | null => {
    const known = parts.flatMap((part) => part?.[key] ?? []);
    // Rounded, so that 0.1 + 0.7 reaches a budget of 0.8.
    return known.length > 0 ? Number(known.reduce((a, b) => a + b).toFixed(9)) : null;
  };
  const [output_tokens, cost] = [total('output_tokens'), total('cost_usd')];
  return {
    input_tokens: total('input_tokens'),
    output_tokens,
    cached_tokens: total('cached_tokens'),
    // A rejected request's $0 says nothing of what the tokens of another part cost.
    cost_usd: cost === 0 && output_tokens ? null : cost,
  };
}
