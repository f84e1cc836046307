import { describe, expect, test } from '@jest/globals';
import { createOutputReader, providers } from '../../src/index.js';
import { init, jsonl, replay, result } from '../replay.js';

const NO_USAGE = { input_tokens: null, output_tokens: null, cached_tokens: null, cost_usd: null };
const opus = {
  inputTokens: 100,
  cacheReadInputTokens: 50,
  cacheCreationInputTokens: 20,
  outputTokens: 10,
};

function tallyOf(...events: object[]) {
  const reader = createOutputReader(providers.claude, { prompt: '' });
  reader.push('stdout', Buffer.from(jsonl(...events)));
  return reader.tally;
}

describe("claude's usage", () => {
  const resumed = (earlier: object, ...events: object[]) =>
    replay('claude', {
      stdout: jsonl(...events),
      continues: { id: 's-1', usage: { ...NO_USAGE, ...earlier } },
    }).usage;

  test('keeps four kinds of token apart, by model', () => {
    const models = { opus: { ...opus, costUSD: 0.5 } };
    const end = result('Done', { total_cost_usd: 0.5, model_usage_since_last_result: models });
    expect(tallyOf(init, end).counted).toMatchObject({
      input_tokens: 170,
      by_model: {
        opus: { input: 100, cache_read: 50, cache_write: 20, output: 10, cost_usd: 0.5 },
      },
    });
  });

  test('marks a cost that it calls a guess', () => {
    const modelUsage = { local: { ...opus, costUSD: 0.6, costBasis: 'unknown' } };
    expect(
      tallyOf(init, result('Done', { total_cost_usd: 0.6, modelUsage })).counted,
    ).toMatchObject({
      cost_source: 'estimated',
      by_model: { local: { cost_usd: null } },
    });
  });

  test.each([
    ['2.1.221', 3],
    ['2.1.99', 3],
    ['2.1.277', 1],
    ['2.10.0', 1],
  ])('in release %s, $3 after an earlier $2 is a share of $%d', (claude_code_version, share) => {
    const events = [{ ...init, claude_code_version }, result('Done', { total_cost_usd: 3 })];
    expect(resumed({ cost_usd: 2 }, ...events).cost_usd).toBe(share);
  });

  test('does not count again what a killed process spent', () => {
    const models = { opus: { ...opus, costUSD: 1 } };
    const end = result('Done', { total_cost_usd: 9, model_usage_since_last_result: models });
    expect(resumed({ input_tokens: 500 }, init, end).cost_usd).toBe(1);
  });

  test("takes each model's share out of a conversation's totals", () => {
    const earlier = tallyOf(init, result('', { total_cost_usd: 1, modelUsage: { opus } })).counted;
    const modelUsage = { opus: { ...opus, outputTokens: 15 }, haiku: { outputTokens: 7 } };
    expect(resumed(earlier, init, result('Done', { total_cost_usd: 3, modelUsage }))).toMatchObject(
      {
        cost_usd: 2,
        by_model: { opus: { input: 0, cache_write: 0, output: 5 }, haiku: { output: 7 } },
      },
    );
  });
});

describe("claude's quota", () => {
  const quota = (rate_limit_info: unknown) => ({ type: 'rate_limit_event', rate_limit_info });
  const week = (utilization: unknown, resetsAt = 2e9) =>
    quota({ unifiedWindows: { seven_day: { utilization, resetsAt } } });

  test('has the first and the last word on each window', () => {
    expect(tallyOf(init, week(0.5), week(0.72)).quota).toEqual([
      { minutes: 10_080, from: 0.5, used: 0.72, resets_at: '2033-05-18T03:33:20.000Z' },
    ]);
  });

  test('begins again after a reset', () => {
    expect(tallyOf(week(0.9), week(0.1, 2.1e9)).quota).toMatchObject([{ from: 0.1, used: 0.1 }]);
  });

  test('is read from the documented fields if the others are gone', () => {
    const event = quota({ rateLimitType: 'five_hour', utilization: 0.8, resetsAt: 2e9 });
    expect(tallyOf(event).quota).toMatchObject([{ minutes: 300, used: 0.8 }]);
  });

  test.each([
    week('half'),
    week(42),
    week(0.5, 2e12),
    week(0.5, 1e30),
    quota({ unifiedWindows: 7 }),
    quota(null),
  ])('is unknown, and fails nothing, in another shape: %j', (event) => {
    expect(tallyOf(init, event).quota).toEqual([]);
    expect(replay('claude', { stdout: jsonl(init, event, result('Done')) })).toMatchObject({
      answer: 'Done',
      error: undefined,
    });
  });
});

test("gemini's thinking counts as output", () => {
  const counts = { total_tokens: 160, input_tokens: 120, output_tokens: 30, cached: 20 };
  const stdout = jsonl({ type: 'result', stats: { ...counts, models: { pro: counts } } });
  expect(replay('gemini', { stdout }).usage).toMatchObject({
    output_tokens: 40,
    by_model: { pro: { input: 100, cache_read: 20, output: 40 } },
  });
});
