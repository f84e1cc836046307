import { providers } from '@cli-router/providers';
import { previewRun } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { build } from '../../../../providers/test/request.js';
import { Dialogue } from '../../../src/agent/acp/dialogue.js';
import { acpAgent, acpStage, asked, heard, refusal } from '../../acp.js';
import { attempts, isAlive, p, resume, run, until } from '../../run.js';

const EDIT = { ask: { kind: 'edit', title: 'Write made.txt' } };
const DONE = { say: 'Done.' };

test('a turn gives activity, an answer and usage', async () => {
  const usage = { inputTokens: 120, outputTokens: 30, totalTokens: 150 };
  const turn = [
    { update: { sessionUpdate: 'agent_thought_chunk', content: { type: 'text', text: 'Hmm.' } } },
    { update: { sessionUpdate: 'tool_call', toolCallId: 'r', title: 'Read a.ts' } },
    { update: { sessionUpdate: 'usage_update', cost: { amount: 0.25, currency: 'USD' } } },
    ...[{ say: 'All ' }, { say: 'done.' }, { result: { stopReason: 'end_turn', usage } }],
  ];
  acpStage({ turn });
  const shown = [];
  const onActivity = ({ kind, text }) => text && shown.push(`${kind}: ${text}`);
  const { stages, warnings } = await run({ prompt: '--help "me"\n', onActivity });

  expect(stages).toMatchObject([{ failure_kind: null, provider: 'acp', session_id: 's1' }]);
  expect(stages[0].usage).toMatchObject({ input_tokens: 120, output_tokens: 30, cost_usd: 0.25 });
  expect(p.artifact('s.extracted.md')).toBe('All done.');
  expect(shown).toEqual(['thinking: Hmm.', 'tool: Read a.ts', 'text: All done.']);
  expect(asked('session/new')).toEqual([{ cwd: p.cwd, mcpServers: [] }]);
  expect(asked('session/prompt')[0].prompt).toEqual([{ type: 'text', text: '--help "me"\n' }]);
  expect(warnings).toEqual([]);
});

test('what the client does not know neither stops the turn nor reaches the terminal', async () => {
  const turn = [
    { out: 'A new version is out!' },
    { out: '{"jsonrpc": "2.0", "id": 77, "result": {}}' },
    { update: { sessionUpdate: 'novel' } },
    { request: 'fs/write_text_file' },
    DONE,
  ];
  acpStage({ turn });
  expect(await p.run(['run', '--quiet', 'task'])).toMatchObject({ code: 0, stderr: '' });
  expect(heard().at(-1)).toMatchObject({ id: 'own', error: { code: -32601 } });
});

describe('access', () => {
  test('an edit stage allows an edit', async () => {
    acpStage({ turn: [EDIT, DONE] });
    expect(await run()).toMatchObject({ exit_code: 0, warnings: [] });
    expect(p.read('made.txt')).toBe('');
  });

  test('a read-only stage refuses it, and warns that the agent need not ask', async () => {
    acpStage({ turn: [EDIT, DONE] }, { stage: { access: 'read-only' } });
    const { exit_code, warnings } = await run();
    expect([exit_code, heard().at(-1).result.outcome.optionId]).toEqual([0, 'id-reject_once']);
    expect(warnings).toEqual([
      expect.stringContaining('read-only was not measured'),
      expect.stringContaining('tool calls were denied: Write made.txt'),
    ]);
  });

  test('a turn that ends at the refusal is a failure that says so', async () => {
    acpStage({ turn: [{ say: 'I will edit.' }, EDIT] }, { stage: { access: 'read-only' } });
    expect((await run()).error).toMatch(/gave up .* refused: Write made.txt/);
  });
});

describe('failures', () => {
  test.each([
    ['auth_required', 'a b', { 'session/new': refusal('Authentication required', -32000) }],
    ['auth_required', 'a b', { turn: [{ say: 'Error: Authentication failed (HTTP 401).' }] }],
    ['auth_required', 'a b', { initialize: [{ err: 'Error: Not logged in', exit: 1 }] }],
    ['usage_limit', 'a b', { turn: refusal('Internal error: Agent error', -32603, '429 Slow') }],
    ['transport_failure', 'a b', { turn: refusal('Internal error: Internal server error') }],
    ['command_failed', 'a', { turn: refusal('Internal error') }],
    ['command_failed', 'a', { turn: [DONE, { result: { stopReason: 'max_tokens' } }] }],
    ['command_failed', 'a', { turn: [DONE, { result: {} }] }],
    ['command_failed', 'a', { turn: [DONE, { exit: 0 }] }],
    ['command_failed', 'a', { initialize: [{ out: 'Usage: goose up', exit: 0 }] }],
    ['command_failed', 'a', { initialize: [{ result: { protocolVersion: 2 } }] }],
    ['command_failed', 'a', { 'session/new': [{ result: {} }] }],
    ['extraction_failed', 'a', { turn: [{ say: ' \n' }] }],
  ])('%s, and %s ran, after %j', async (kind, order, script) => {
    acpStage(script, { stage: { fallback_tools: ['b'] } });
    expect([(await run()).stages[0].failure_kind, p.order]).toEqual([kind, order]);
  });

  test("a probe settles a built-in provider's error that no rule knows", async () => {
    const odd = { turn: refusal('The frobnicator is asleep') };
    const limited = { turn: refusal('429 Too Many Requests') };
    acpAgent('goose', odd, limited);
    p.configure({}, [{ id: 's', cli: 'goose' }], { defaults: { probe: true } });
    expect(attempts(await run())).toEqual(['s:goose:usage_limit']);
    expect(asked('session/prompt', 'goose')[1].prompt[0].text).toBe('Reply with OK');
  });

  test('a silent agent that breaks off has failed, though it answers a probe', async () => {
    acpAgent('kimi', { turn: [{ say: 'The plan is to' }] }, { turn: [{ say: 'OK' }] });
    p.configure({}, [{ id: 's', cli: 'kimi', access: 'read-only' }], { defaults: { probe: true } });
    expect((await run()).stages).toMatchObject([
      { failure_kind: 'command_failed', probe: { answered: true } },
    ]);
  });

  test('an end of turn that only answers the timeout is no success', async () => {
    acpStage({ turn: [DONE, { untilStopped: true }] }, { tool: { timeout_seconds: 2 } });
    expect(attempts(await run())).toEqual(['s:a:timeout']);
  });

  test('an interrupted agent is gone', async () => {
    acpStage({ turn: [{ hang: true }], atClose: 'stay' });
    const stop = new AbortController();
    const running = run({ signal: stop.signal });
    await until(() => asked('session/prompt').length > 0);
    stop.abort();
    expect(attempts(await running)).toEqual(['s:a:interrupted']);
    expect(isAlive(p.calls('a')[0].pid)).toBe(false);
  });

  test('a program that opens no session is given up', async () => {
    const [provider, turn] = [providers.acp, build('acp').acp];
    let dialogue;
    await new Promise((onEnd) => {
      dialogue = new Dialogue({ provider, turn, cwd: '/', prompt: '', startSeconds: 0, onEnd });
    });
    expect((await dialogue.finish({ exitCode: 0 })).error.kind).toBe('timeout');
  });

  test.each([1, 'stay'])('an answer stands, though the agent ends with %s', async (atClose) => {
    acpStage({ atClose });
    expect(attempts(await run())).toEqual(['s:a:ok']);
    expect(isAlive(p.calls('a')[0].pid)).toBe(false);
  });
});

test('an answer that came before the router was killed is not paid for again', async () => {
  acpStage({ atClose: 'stay' });
  const router = p.start(['run', 'task']);
  await until(() => p.calls('a').length > 0 && p.artifact('s.stdout').includes('end_turn'));
  router.child.kill('SIGKILL');
  await router.ended;
  expect([attempts(await resume()), p.order]).toEqual([['s:a:ok'], 'a']);
  expect(p.artifact('s.extracted.md')).toBe('Done.');
});

test('a secret is in no record, and not in an answer that spelt it in pieces', async () => {
  const tool = { environment: { KEY: 'hunter-22' }, redact_environment_values: ['KEY'] };
  const turn = [{ err: 'key hunter-22' }, { say: 'hunter-22, hun' }, { say: 'ter-22' }];
  acpStage({ turn }, { tool });
  await run();
  expect(p.artifact('s.extracted.md')).toBe('[REDACTED:KEY], [REDACTED:KEY]');
  expect(p.records).not.toContain('ter-22');
});

describe('built-in providers', () => {
  test('one is run when it is named, and never found by itself', async () => {
    acpAgent('goose', {});
    await expect(run()).rejects.toThrow('No agent CLI is installed');
    p.configure({ a: p.agent('a', { exit: 124 }) }, [
      { id: 's', tool: 'a', fallback_tools: ['auto'] },
    ]);
    expect(attempts(await run())).toEqual(['s:a:timeout']);
    p.configure({}, [{ id: 's', cli: 'goose' }]);
    expect(attempts(await run())).toEqual(['s:goose:ok']);
    expect(p.calls('goose')).toMatchObject([{ args: ['acp'] }]);
  });

  test('doctor asks one nothing until a route names it', async () => {
    p.agent('goose', { out: '1.2.3' });
    const examined = async () => (await p.json(['doctor'])).providers.at(-1);
    expect([(await examined()).name, p.order]).toEqual(['hermes', '']);
    p.configure({}, [{ id: 's', cli: 'goose' }]);
    expect(await examined()).toMatchObject({ name: 'goose', version: '1.2.3' });
  });

  test('a dry run shows the command and starts nothing', async () => {
    acpStage({}, { tool: { acp: ['a', '--acp'] } });
    const preview = await previewRun({ ...(await p.host()), prompt: 'task' });
    expect(JSON.stringify(preview)).toContain('["a","--acp"]');
    expect(p.order).toBe('');
  });
});
