import { expect, test } from '@jest/globals';
import { sumUsage, type Usage } from '@cli-router/core/internal';
import { priceUsage, type Pricing } from '../src/index.js';

/** A million tokens of each kind. */
const USED: Usage = {
  input_tokens: 3e6,
  cached_tokens: 1e6,
  cache_write_tokens: 1e6,
  output_tokens: 1e6,
  cost_usd: null,
};
const EACH = { input: 1e6, cache_read: 1e6, cache_write: 1e6, output: 1e6 };
const own = (model: string, rate = 1) =>
  new Map([[model, { input: rate, cache_read: rate, cache_write: rate, output: rate }]]);

async function cost(usage: Partial<Usage>, pricing: Partial<Pricing>) {
  const all = { prices: new Map(), names: [], estimatesUnnamed: true, ...pricing };
  const { cost_usd, cost_source } = sumUsage([await priceUsage({ ...USED, ...usage }, all)]);
  return [cost_usd, cost_source];
}

test("the user's price comes before the CLI's own figure", async () => {
  expect(await cost({ cost_usd: 9 }, { names: ['m'], prices: own('m') })).toEqual([4, 'priced']);
});

test('a price of nothing is a price', async () => {
  expect(await cost({}, { names: ['local'], prices: own('local', 0) })).toEqual([0, 'priced']);
});

test("a price may go by the route's name for the model", async () => {
  const pricing = { names: ['claude-sonnet-4-6', 'sonnet'], prices: own('sonnet') };
  expect(await cost({}, pricing)).toEqual([4, 'priced']);
});

test("the CLI's own figure comes before the list", async () => {
  expect(await cost({ cost_usd: 9 }, { names: ['gpt-5.5'] })).toEqual([9, 'reported']);
});

test("the CLI's guess does not", async () => {
  const guess = { cost_usd: 9, cost_source: 'estimated' } as const;
  expect(await cost(guess, { names: ['gpt-5.5'] })).toEqual([40.5, 'priced']);
});

test('a sum of requests is not priced as one long request', async () => {
  const usage = { input_tokens: 1e6, cached_tokens: 0, cache_write_tokens: 0, output_tokens: 0 };
  expect(await cost(usage, { names: ['openai/gpt-5.5'] })).toEqual([5, 'priced']);
});

test.each([
  ['gpt-99', undefined, 73.5],
  ['claude-opus-5-9', undefined, 73.5],
  ['gemini-99', 'anthropic', 28.2],
  ['house', 'google', 28.2],
  ['house', undefined, 73.5],
])("%s, on a CLI of %s, costs its maker's dearest rate", async (name, maker, dollars) => {
  expect(await cost({}, { names: [name], maker })).toEqual([dollars, 'estimated']);
});

test('until its CLI reports, a new model costs what the one before it did', async () => {
  const pricing = { names: ['claude-opus-5-9'], isProvisional: true };
  expect(await cost({}, pricing)).toEqual([29.2, 'estimated']);
});

test('each model has its own source, and the total has the weakest', async () => {
  const by_model = {
    said: { ...EACH, cost_usd: 2 },
    mine: { ...EACH, cost_usd: 50 },
  };
  const both = { ...sumUsage([USED, USED]), by_model, cost_usd: 52 };
  expect(await cost(both, { prices: own('mine') })).toEqual([6, 'priced']);
});

test('with no tokens, or no leave to estimate, the cost stays unknown', async () => {
  const none = { ...sumUsage([]), cache_write_tokens: undefined };
  expect(await cost(none, { names: ['gpt-5.5'] })).toEqual([null, undefined]);
  expect(await cost({}, { estimatesUnnamed: false })).toEqual([null, undefined]);
});
