import { previewRun } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { attempts, claudeResult, FOREVER, LIMIT, LOGGED_OUT, p, run } from './run.js';

function chain(acts, fallback_tools, { stage, defaults } = {}) {
  const tools = Object.fromEntries(
    Object.entries(acts).map(([name, act]) => [name, p.agent(name, ...[act].flat())]),
  );
  p.configure(tools, [{ id: 's', tool: Object.keys(acts)[0], fallback_tools, ...stage }], {
    defaults,
  });
}
const limitedFor = (seconds) => ({
  err: `You've hit your usage limit. Try again in ${seconds} seconds.\n`,
  exit: 1,
});

describe('fallback', () => {
  test.each([
    [LIMIT, 'usage_limit', 'a b'],
    [LOGGED_OUT, 'auth_required', 'a b'],
    [{ err: 'error: connection refused\n', exit: 1 }, 'transport_failure', 'a b'],
    [{ exit: 124 }, 'timeout', 'a b'],
    [{ err: 'FAIL handles the rate limit\n1 test failed\n', exit: 1 }, 'command_failed', 'a'],
    [{ out: 'FAIL: it returns 429\n' }, null, 'a'],
  ])('after %j', async (act, kind, order) => {
    chain({ a: act, b: {} }, ['b']);
    expect([(await run()).stages[0].failure_kind, p.order]).toEqual([kind, order]);
  });

  test('passes over policies for free, and records how each attempt came about', async () => {
    const policies = [
      ['x', 'auth_required'],
      ['b', 'usage_limit'],
      ['c', 'auth_required'],
      ['x', 'usage_limit'],
    ];
    chain(
      { a: LIMIT, x: {}, b: LOGGED_OUT, c: LIMIT },
      policies.map(([tool, kind]) => ({ tool, on: [kind] })),
      { stage: { max_fallback_attempts: 2 } },
    );
    const receipt = await run();
    expect(p.order).toBe('a b c');
    expect(receipt.stages[2]).toMatchObject({
      attempt: 3,
      primary_tool: 'a',
      primary_failure_kind: 'usage_limit',
      trigger_tool: 'b',
      trigger_failure_kind: 'auth_required',
      fallback_tool: 'c',
      fallback_attempt: 2,
      artifacts: { stderr: expect.stringMatching(/s\.c\.stderr$/) },
    });
    const trace = p
      .artifact('traces/s.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(
      trace.map(({ task, spawn }) => `${task.cli}>${spawn?.adapter ?? 'exit'}`).join(' '),
    ).toBe('a>a a>exit a>b a>exit a>c a>exit');
  });

  test('follows an error that was reported with exit 0', async () => {
    chain(
      {
        claude: { out: claudeResult({ is_error: true, result: 'Credit balance is too low' }) },
        b: {},
      },
      ['b'],
    );
    expect((await run()).stages[0]).toMatchObject({ exit_code: 1, failure_kind: 'usage_limit' });
  });

  test("obeys a tool's own patterns", async () => {
    const a = {
      ...p.agent('a', { err: 'E_POOL drained\n', exit: 1 }),
      failure_patterns: { usage_limit: ['(?i)^e_pool'] },
    };
    p.configure({ a, ...p.agents('b') }, [{ id: 's', tool: 'a', fallback_tools: ['b'] }]);
    expect(attempts(await run())).toEqual(['s:a:usage_limit', 's:b:ok']);
  });
});

describe('early failover', () => {
  const retry = `${JSON.stringify({ type: 'system', subtype: 'api_retry', error_status: 529, error: 'server_error' })}\n`;
  const configure = (on) =>
    p.configure({ claude: { failover_after_seconds: 0 }, ...p.agents('b') }, [
      { id: 's', cli: 'claude', fallback_tools: [{ tool: 'b', on }] },
    ]);

  test('ends a provider that only retries', async () => {
    p.agent('claude', { out: retry, ...FOREVER });
    configure(['transport_failure']);
    expect(attempts(await run())).toEqual(['s:claude:transport_failure', 's:b:ok']);
  });

  test('leaves it its retries when no fallback would take over', async () => {
    p.agent('claude', { sh: `echo '${retry}'; sleep 0.5`, out: claudeResult() });
    configure(['auth_required']);
    expect(attempts(await run())).toEqual(['s:claude:ok']);
  });
});

describe('routes', () => {
  test('pass their hints to a command, and a fallback inherits none', async () => {
    const command = (name) => [name, '{model}', '{effort}'];
    const tools = {
      a: { ...p.agent('a', LIMIT), command: command('a') },
      b: { ...p.agent('b'), command: command('b'), model: 'own' },
    };
    p.configure(tools, [
      { id: 's', cli: 'a', model: 'big', fallback_tools: [{ tool: 'b', effort: 'low' }] },
    ]);
    await run({ route: { effort: 'high' } });
    expect(p.calls().map(({ args }) => args)).toEqual([
      ['big', 'high'],
      ['own', 'low'],
    ]);
  });

  test('report a hint that cannot be honoured, and with strict start nothing', async () => {
    p.oneStage({ stage: { model: 'opus' } });
    await expect(run({ strict: true })).rejects.toThrow("model 'opus' is dropped");
    expect(p.runs()).toEqual([]);
    expect((await run()).stages[0]).toMatchObject({
      model: null,
      dropped: [{ field: 'model', value: 'opus' }],
    });
  });

  test('refuse a provider that is not installed, but only skip such a fallback', async () => {
    p.configure(p.agents('a'), [
      { id: 'one', tool: 'a', fallback_tools: ['codex'] },
      { id: 'two', cli: 'gemini' },
    ]);
    await expect(run()).rejects.toThrow(/gemini.*To install it/);
    expect([p.order, p.runs()]).toEqual(['', []]);
    expect((await run({ stages: ['one'] })).warnings).toEqual([
      expect.stringContaining('fallback codex is skipped'),
    ]);
  });

  test('can be previewed, with nothing started or written', async () => {
    p.agent('codex');
    const { routes } = previewRun(await p.host());
    expect(
      routes.map(({ stage_id, tool, access, source }) => [stage_id, tool, access, source]),
    ).toEqual([
      ['planner', 'codex', 'read-only', 'auto'],
      ['coder', 'codex', 'edit', 'auto'],
    ]);
    expect([p.order, p.exists('.cli-router')]).toEqual(['', false]);
  });
});

describe('usage limits', () => {
  test('are remembered across runs, and the skipped attempt is recorded', async () => {
    chain({ a: limitedFor(3600), b: {} }, ['b'], { defaults: { remember_limits: true } });
    await run();
    const { stages } = await run();
    expect(p.order).toBe('a b b');
    expect(stages[0]).toMatchObject({
      tool: 'a',
      skipped: true,
      failure_kind: 'usage_limit',
      resets_at: expect.any(String),
    });
  });

  test('do not keep the last route from being tried, and are forgotten when it works', async () => {
    chain({ a: [limitedFor(3600), {}] }, [], { defaults: { remember_limits: true } });
    await run();
    await run();
    chain({ a: {}, b: {} }, ['b'], { defaults: { remember_limits: true } });
    await run();
    expect(p.order).toBe('a a a');
  });

  test('are waited for when the soonest reset is near enough', async () => {
    chain({ a: limitedFor(9000), b: [limitedFor(1), {}] }, ['b'], {
      defaults: { remember_limits: true },
    });
    const events = [];
    const receipt = await run({ waitForResetSeconds: 60, onEvent: (event) => events.push(event) });
    expect([receipt.exit_code, p.order]).toEqual([0, 'a b b']);
    const { tool, until } = events.find(({ event }) => event === 'waiting');
    expect([tool, receipt.stages.at(-1).started_at > until]).toEqual(['b', true]);
  });

  test('fail at once, and say when to resume, when it is not', async () => {
    chain({ a: limitedFor(9000) }, []);
    expect((await run({ waitForResetSeconds: 60 })).error).toMatch(/resets at 20/);
  });

  test('are not waited for once the run is cancelled', async () => {
    chain({ a: limitedFor(9000) }, []);
    const controller = new AbortController();
    const onEvent = ({ event }) => event === 'waiting' && controller.abort();
    expect(
      (await run({ waitForResetSeconds: 10_000, signal: controller.signal, onEvent })).status,
    ).toBe('interrupted');
  });
});
