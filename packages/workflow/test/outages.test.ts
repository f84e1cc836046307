import { RememberedLimits } from '@cli-router/store';
import { WaitBudget } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { attempts, claudeResult, FOREVER, LIMIT, LOGGED_OUT, p, resume, run } from './run.js';

const DOWN = { err: 'API Error: 503 Service Unavailable\n', exit: 1 };
const line = (event) => `${JSON.stringify(event)}\n`;

/** The stages `one` and `two`, on the first of the tools and then the others. */
function twoStages(tools, defaults = {}) {
  const [cli, ...fallback_tools] = Object.keys(tools);
  p.configure(tools, [{ id: 'one' }, { id: 'two' }], {
    extends: 'recommended',
    cli,
    defaults: { fallback_tools, retry_after: '10m', ...defaults },
  });
}

/** Runs until the first wait, and returns its event. */
async function firstWait(options) {
  const stop = new AbortController();
  let waiting;
  const onEvent = (event) => event.event === 'waiting' && ((waiting = event), stop.abort());
  await run({ ...options, signal: stop.signal, onEvent });
  return waiting;
}

describe('retry_after', () => {
  test.each([DOWN, LIMIT])('waits out %j', async (act) => {
    p.oneStage({ acts: [act, {}], defaults: { retry_after: '1s' } });
    const events = [];
    const receipt = await run({ waitForResetSeconds: 60, onEvent: (event) => events.push(event) });
    expect([receipt.exit_code, receipt.unavailable, p.order]).toEqual([0, null, 'a a']);
    expect(events.filter(({ event }) => event === 'waiting')).toMatchObject([{ reason: 'retry' }]);
  });

  test.each([
    [LOGGED_OUT, 60, { retry_at: null }],
    [DOWN, 0, { retry_at: expect.any(String) }],
    [{ exit: 124 }, 60, null],
    [{ exit: 1 }, 60, null],
  ])('does not wait after %j with %d s, and says who is at fault', async (act, seconds, why) => {
    p.oneStage({ acts: [act, {}], defaults: { retry_after: '1s' } });
    expect([(await run({ waitForResetSeconds: seconds })).unavailable, p.order]).toEqual([
      why,
      'a',
    ]);
    expect((await resume()).unavailable).toBeNull();
  });

  test('advises a resume only where there can be one', async () => {
    p.configure({ a: p.agent('a', DOWN) }, [{ id: 's' }], { extends: 'recommended', cli: 'a' });
    expect((await run()).error).toMatch(/No provider can work now/);
    expect((await p.json(['ask', 'why'])).error).toMatch(/No provider can work now \(a\)\.$/);
  });

  test('draws on an allowance that runs share', async () => {
    p.oneStage({ acts: [DOWN], defaults: { retry_after: '10m' } });
    const waitBudget = new WaitBudget(15 * 60);
    expect(await firstWait({ waitBudget })).toMatchObject({ tool: 'a' });
    expect(waitBudget.book(Date.now() + 20 * 60_000)).toBe(false);
    expect(waitBudget.book(Date.now() + 14 * 60_000)).toBe(true);
  });
});

describe('a provider that was down', () => {
  test.each([DOWN, LOGGED_OUT])('with %j is passed over while another works', async (act) => {
    twoStages({ a: p.agent('a', act), b: p.agent('b') });
    expect((await run()).stages[2]).toMatchObject({ skipped: true, judged_by: 'remembered' });
    expect(p.order).toBe('a b b');
  });

  test('gets its turn when no other works, and is forgotten once it does', async () => {
    twoStages({ a: p.agent('a', DOWN, {}), b: p.agent('b', {}, LIMIT) });
    expect([(await run()).exit_code, p.order]).toEqual([0, 'a b b a']);
    expect(new RememberedLimits(p).list()).toEqual([]);
  });

  test('is told from another script of the same interpreter', async () => {
    p.agents('b', 'c');
    p.agent('a', DOWN);
    twoStages(
      Object.fromEntries(['a', 'b', 'c'].map((name) => [name, { command: ['sh', '-c', name] }])),
    );
    await run();
    expect(p.order).toBe('a b b');
  });

  test('is tried again by a config without retry_after', async () => {
    const tools = { a: p.agent('a', DOWN), b: p.agent('b') };
    twoStages(tools);
    await run({ stages: ['one'] });
    twoStages(tools, { retry_after: 0 });
    await run({ stages: ['one'] });
    expect(p.order).toBe('a b a b');
  });
});

test('a retry that is announced too far off is not waited for', async () => {
  const retry = {
    type: 'system',
    subtype: 'api_retry',
    retry_delay_ms: 7_200_000,
    error_status: 429,
  };
  p.agent('claude', { out: line(retry), ...FOREVER });
  twoStages({ claude: {}, b: p.agent('b') }, { failover_after_seconds: 3600 });
  expect(attempts(await run({ stages: ['one'] }))).toEqual(['one:claude:usage_limit', 'one:b:ok']);
});

describe('paid overage', () => {
  const resetsAt = Math.floor(Date.now() / 1000) + 3600;
  const event = { type: 'rate_limit_event', rate_limit_info: { isUsingOverage: true, resetsAt } };
  const billed = () => p.agent('claude', { out: line(event) + claudeResult() });

  test.each([
    [{ paid_overage: 'allow' }, 'claude claude'],
    [{ remember_limits: false }, 'claude b'],
  ])('with %j is warned of, and the work counts', async (defaults, order) => {
    billed();
    twoStages({ claude: {}, b: p.agent('b') }, defaults);
    const { exit_code, warnings } = await run();
    expect([exit_code, p.order, warnings]).toEqual([
      0,
      order,
      [expect.stringContaining('overage')],
    ]);
  });

  test('is waited out by a run that may wait, and used by one that may not', async () => {
    billed();
    twoStages({ claude: {} });
    const { until } = await firstWait({ waitForResetSeconds: 7200 });
    expect([Date.parse(until), p.order]).toEqual([resetsAt * 1000, 'claude']);
    expect((await resume({ waitForResetSeconds: 60 })).unavailable).toEqual({ retry_at: until });
    expect([(await resume({ waitForResetSeconds: 0 })).exit_code, p.order]).toEqual([
      0,
      'claude claude',
    ]);
  });
});
