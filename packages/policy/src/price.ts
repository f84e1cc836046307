import { sumKnown, sumUsage, TOKEN_KINDS, tokensFrom, tokensOf } from '@cli-router/core/internal';
import type { CostSource, ModelUsage, Rates, Tokens, Usage } from '@cli-router/core';

/** Stands in `by_model` for a model that neither the CLI nor the route names. */
const UNNAMED = 'unknown';

export interface Pricing {
  /** The user's own, by model. */
  readonly prices: ReadonlyMap<string, Rates>;
  /** The model of the tokens that name none, by each name that it has: the CLI's, and the route's. */
  readonly names: readonly string[];
  /** Whose model it is likely to be, if its name does not show that. */
  readonly maker?: string | undefined;
  /** Whether to estimate for a model that has no name at all. Otherwise its cost stays unknown. */
  readonly estimatesUnnamed: boolean;
  /**
   * The CLI will report the cost itself if it gets to finish. Until then a model that is newer than
   * the list goes by its predecessor, since the dearest rate would end it long before its budget.
   */
  readonly isProvisional?: boolean | undefined;
}

type Cost = Pick<Usage, 'cost_usd' | 'cost_source'>;

/**
 * Gives each model's tokens a cost: by the user's prices, else the CLI's own figure, else the price
 * list, else an estimate. A cost that comes in as `estimated` is the CLI's guess, and is not used.
 */
export async function priceUsage(usage: Usage, pricing: Pricing): Promise<Usage> {
  const models = splitByModel(usage, pricing.names[0] ?? UNNAMED);
  if (models.length === 0) return sumUsage([usage]);
  const hasOwnPrice = models.some(([model]) => ownRates(model, pricing));
  if (usage.cost_usd !== null && usage.cost_source !== 'estimated' && !hasOwnPrice) {
    const share = (part: ModelUsage): number | null =>
      models.length === 1 ? usage.cost_usd : part.cost_usd;
    const entries = models.map(
      ([model, part]) => [model, { ...part, cost_usd: share(part) }] as const,
    );
    return { ...usage, cost_source: 'reported', by_model: Object.fromEntries(entries) };
  }
  const parts = await Promise.all(
    models.map(async ([model, part]) => {
      const cost = await costOf(model, part, pricing);
      return { ...usage, ...cost, by_model: { [model]: { ...part, cost_usd: cost.cost_usd } } };
    }),
  );
  const { cost_usd, cost_source, by_model } = sumUsage(parts);
  return { ...usage, cost_usd, cost_source, by_model };
}

/** Each model's tokens. Those that no model claims are `main`'s. */
function splitByModel(usage: Usage, main: string): [string, ModelUsage][] {
  const models = new Map(Object.entries(usage.by_model ?? {}));
  const total = tokensOf(usage);
  const claimed = (kind: keyof Tokens): number =>
    sumKnown(Array.from(models.values(), (part) => part[kind])) ?? 0;
  const rest = tokensFrom((kind) => Math.max(total[kind] - claimed(kind), 0));
  if (TOKEN_KINDS.some((kind) => rest[kind] > 0)) {
    const own = models.get(main);
    models.set(main, { ...tokensFrom((kind) => rest[kind] + (own?.[kind] ?? 0)), cost_usd: null });
  }
  return [...models];
}

async function costOf(model: string, usage: ModelUsage, pricing: Pricing): Promise<Cost> {
  const at = (rates: Rates, cost_source: CostSource): Cost => ({
    cost_usd: sumKnown(TOKEN_KINDS.map((kind) => (usage[kind] * rates[kind]) / 1e6)),
    cost_source,
  });
  const own = ownRates(model, pricing);
  if (own) return at(own, 'priced');
  if (usage.cost_usd !== null) return { cost_usd: usage.cost_usd, cost_source: 'reported' };
  if (model === UNNAMED && !pricing.estimatesUnnamed) return { cost_usd: null };

  const { dearestRates, listedRates, predecessorRates } = await import('./price-list.js');
  if (model === UNNAMED) return at(dearestRates(undefined, pricing.maker), 'estimated');
  const listed = listedRates(model);
  if (listed) return at(listed, 'priced');
  const likely = pricing.isProvisional ? predecessorRates(model) : undefined;
  return at(likely ?? dearestRates(model, pricing.maker), 'estimated');
}

function ownRates(model: string, { prices, names }: Pricing): Rates | undefined {
  return [model, ...(names.includes(model) ? names : [])]
    .map((name) => prices.get(name))
    .find(Boolean);
}
