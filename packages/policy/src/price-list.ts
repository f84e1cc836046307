// The rates that the makers publish. This module is large, and is loaded only when one is needed.
import type { Rates } from '@cli-router/core';
import { calcPrice, findProvider, type ModelPrice } from '@pydantic/genai-prices';

/**
 * The dearest model that each maker offers for agents now. The list cannot tell: it keeps retired
 * models, and special ones at ten times the price.
 */
const FLAGSHIPS: Readonly<Partial<Record<string, string>>> = {
  anthropic: 'claude-fable-5',
  openai: 'gpt-6-astra',
  google: 'gemini-4-argon',
};
const DEAREST_MAKER = 'anthropic';

/** A model's rates for requests of ordinary length; `undefined` if it is not listed. */
export function listedRates(model: string, providerId?: string): Rates | undefined {
  // Gateways put the maker first, as in `openai/gpt-5`.
  const name = model.slice(model.lastIndexOf('/') + 1);
  const found = calcPrice({}, name, providerId === undefined ? {} : { providerId });
  return found ? ratesOf(found.model_price) : undefined;
}

/** The rates of the last listed version before this one, such as `opus-5-5` for `opus-5-6`. */
export function predecessorRates(model: string): Rates | undefined {
  const [, line, version] = /^(.*\d[-.])(\d)(?!\d)/.exec(model) ?? [];
  const earlier = Array.from({ length: Number(version ?? 0) }, (_, minor) => `${line}${minor}`);
  return earlier.map((name) => listedRates(name)).findLast(Boolean);
}

/** The dearest current rates of the maker that a model's name shows, or else of `usualMaker`. */
export function dearestRates(model: string | undefined, usualMaker: string | undefined): Rates {
  const named = model && findProvider({ modelId: model.slice(model.lastIndexOf('/') + 1) });
  const maker = named ? named.id : (usualMaker ?? DEAREST_MAKER);
  const flagship = FLAGSHIPS[maker];
  const current = findProvider({ providerId: maker })?.models.filter((one) => !one.deprecated);
  const [dearest] = (flagship ? [flagship] : (current ?? []).map(({ id }) => id))
    .flatMap((id) => listedRates(id, maker) ?? [])
    .sort((a, b) => b.output - a.output);
  if (dearest) return dearest;
  if (maker === DEAREST_MAKER) throw new Error(`The price list lacks ${flagship ?? maker}`);
  return dearestRates(undefined, DEAREST_MAKER);
}

function ratesOf(prices: ModelPrice): Rates | undefined {
  // The higher tiers are for one long request, which a sum of requests is not.
  const rate = (key: string): number | undefined => {
    const price = prices[`${key}_mtok`];
    return typeof price === 'object' ? price.base : price;
  };
  const input = rate('input');
  const output = rate('output');
  if (input === undefined || output === undefined) return undefined;
  const cache_read = rate('cache_read') ?? input;
  return { input, cache_read, cache_write: rate('cache_write') ?? input, output };
}
