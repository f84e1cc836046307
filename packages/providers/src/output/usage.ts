import type { Usage } from '@cli-router/core/internal';

type Count = number | null | undefined;

export const UNKNOWN_USAGE: Usage = usageOf({});

/** `input` includes `cached`. */
export function usageOf(
  counts: Partial<Record<'input' | 'output' | 'cached' | 'cost', Count>>,
): Usage {
  return {
    input_tokens: counts.input ?? null,
    output_tokens: counts.output ?? null,
    cached_tokens: counts.cached ?? null,
    // Tokens at no cost mean a model whose price the CLI does not know.
    cost_usd: counts.cost === 0 && counts.output ? null : (counts.cost ?? null),
  };
}

/** The total of the counts that are known, or `null` if none is. */
export function sum(...counts: Count[]): number | null {
  const known = counts.filter((count) => typeof count === 'number');
  return known.length === 0 ? null : known.reduce((total, count) => total + count);
}
