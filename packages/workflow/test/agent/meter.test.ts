import { expect, test } from '@jest/globals';
import { FOREVER, p } from '../../../../test/support/project.js';
import {
  claudeUsing,
  codexAnswers,
  codexCall,
  codexQuota,
  codexStarts,
  jsonl,
  rollout,
  THREAD,
} from '../../../../test/support/spenders.js';
import { runWorkflow } from '../../src/index.js';

async function usageOn(cli: string, act: object, more = {}) {
  p.agent(cli, act);
  p.configure({}, [{ id: 's', cli }], more);
  return (await runWorkflow({ ...(await p.host()), prompt: 'x' })).usage;
}

test("codex's calls are counted from its rollouts, with its sub-agents' and nobody else's", async () => {
  const write = {
    ...rollout(p.env.HOME, [codexCall(1e6)]),
    ...rollout(p.env.HOME, [codexCall(1e6), codexCall(2e6, 'child')], 'child'),
    ...rollout(p.env.HOME, [codexCall(4e6, 'other')], 'other', 'other'),
  };
  const out = codexAnswers('Done', { input_tokens: 1e6 });
  expect(await usageOn('codex', { write, out })).toMatchObject({
    input_tokens: 3e6,
    cost_usd: 15,
    cost_source: 'priced',
    by_model: { 'gpt-5.5': { input: 3e6 } },
  });
});

test('a turn that failed has a cost too', async () => {
  const out =
    codexStarts + jsonl({ type: 'turn.failed', error: { message: 'usage limit reached' } });
  const write = rollout(p.env.HOME, [codexCall(1e6), codexQuota(100)]);
  expect(await usageOn('codex', { write, out, exit: 1 })).toMatchObject({
    cost_usd: 5,
    on_subscription: true,
  });
});

test("an older codex's calls are each counted once", async () => {
  const count = (total: number) => ({
    type: 'event_msg',
    payload: {
      type: 'token_count',
      info: { total_token_usage: { input_tokens: total }, last_token_usage: { input_tokens: 1e6 } },
    },
  });
  const model = { type: 'turn_context', payload: { model: 'gpt-5.5' } };
  const write = rollout(p.env.HOME, [model, count(1e6), count(1e6), count(2e6)]);
  expect(await usageOn('codex', { write, out: codexAnswers() })).toMatchObject({ cost_usd: 10 });
});

test('a rollout in another form fails nothing, and the printed tokens are estimated', async () => {
  const write = rollout(p.env.HOME, [{ type: 'token_usage_record', payload: { usage: 'lots' } }]);
  const out = codexAnswers('Done', { input_tokens: 1e6 });
  expect(await usageOn('codex', { write, out })).toMatchObject({
    cost_usd: 10,
    cost_source: 'estimated',
  });
});

test("a cost that claude calls a guess gives way to the user's price", async () => {
  const modelUsage = { local: { inputTokens: 1e6, costUSD: 4, costBasis: 'unknown' } };
  const act = claudeUsing(0.1, undefined, { total_cost_usd: 4, modelUsage });
  const free = { local: { input: 0, output: 0 } };
  expect(await usageOn('claude', act, { prices: free })).toMatchObject({
    cost_usd: 0,
    cost_source: 'priced',
  });
});

/** Gemini has logged two calls, one of them twice and one a sub-agent's, beside another chat's. */
function geminiLogs() {
  const chats = `${p.env.HOME}/.gemini/tmp/project/chats`;
  const call = (id: string) => ({ id, type: 'gemini', model: 'm', tokens: { input: 1e6 } });
  const write = {
    [`${chats}/session-1-${THREAD.slice(0, 8)}.jsonl`]: jsonl({}, call('a'), call('a')),
    [`${chats}/${THREAD}/child.jsonl`]: jsonl({}, call('b')),
    [`${chats}/session-1-33333333.jsonl`]: jsonl({}, call('c')),
  };
  return { write, out: jsonl({ type: 'init', session_id: THREAD, model: 'm' }) };
}
const prices = { m: { input: 1, output: 1 } };

test('a budget ends gemini by what its chat files say', async () => {
  p.agent('gemini', { ...geminiLogs(), ...FOREVER });
  p.configure({}, [{ id: 's', cli: 'gemini' }], { prices });
  expect(await runWorkflow({ ...(await p.host()), prompt: 'x', budget: 2 })).toMatchObject({
    exit_code: 6,
    usage: { cost_usd: 2 },
  });
});

test('a budget ends copilot by its record of the session', async () => {
  const usage = { model: 'm', inputTokens: 2e6 };
  p.write(`${p.root}/events`, jsonl({}, { type: 'session.usage_record', data: { usage } }));
  p.install(
    'copilot',
    `#!/bin/sh
    for id; do :; done; mkdir -p ~/.copilot/session-state/$id
    mv '${p.root}/events' ~/.copilot/session-state/$id/events.jsonl; exec sleep 600`,
  );
  p.configure({}, [{ id: 's', cli: 'copilot' }], { prices });
  expect(await runWorkflow({ ...(await p.host()), prompt: 'x', budget: 2 })).toMatchObject({
    exit_code: 6,
    usage: { cost_usd: 2 },
  });
});

test("gemini's own total takes the place of its chat files", async () => {
  const { write, out } = geminiLogs();
  const end = jsonl(
    { type: 'message', role: 'assistant', content: 'Done' },
    { type: 'result', stats: { input_tokens: 3e6 } },
  );
  expect(await usageOn('gemini', { write, out: out + end }, { prices })).toMatchObject({
    cost_usd: 3,
  });
});

test('a second round does not pay again for logged calls that have no time', async () => {
  const write = rollout(p.env.HOME, [codexCall(1e6)]);
  const act = (sh: string) => ({ sh, write, out: codexAnswers('Done', { input_tokens: 1e6 }) });
  p.agent('codex', act('true'), act('touch f'));
  p.configure({}, [{ id: 's', cli: 'codex', checks: ['test -e f'], on_reject: { max_rounds: 2 } }]);
  expect(await runWorkflow({ ...(await p.host()), prompt: 'x' })).toMatchObject({
    stages: [{}, { continued: true }],
    usage: { input_tokens: 1e6 },
  });
});
