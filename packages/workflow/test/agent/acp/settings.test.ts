import { describe, expect, test } from '@jest/globals';
import { acpAgent, acpStage, asked, heard, refusal, select } from '../../acp.js';
import { attempts, p, run } from '../../run.js';

const SET = 'session/set_config_option';
const models = (current) => select('m', 'model', current, ['small', 'large']);
const efforts = (current) => select('e', 'thought_level', current, ['low', 'high']);
const chosen = (name = 'a') =>
  asked(SET, name).map(({ configId, value }) => `${configId}=${value}`);

describe('model and effort', () => {
  test('are chosen in that order, since a model may bring its levels', async () => {
    const script = {
      session: { configOptions: [models('small')] },
      [SET]: [{ result: { configOptions: [models('large'), efforts('high')] } }],
    };
    acpStage(script, { stage: { model: 'the LARGE', effort: 'high' } });
    expect((await run()).stages).toMatchObject([
      { failure_kind: null, effort: 'high', dropped: [] },
    ]);
    expect(chosen()).toEqual(['m=large', 'e=high']);
  });

  test('a model is chosen the older way where there is no other', async () => {
    acpStage({ session: { models: { availableModels: [] } } }, { stage: { model: 'sonnet' } });
    expect((await run()).stages).toMatchObject([{ model: 'sonnet', dropped: [] }]);
    expect(asked('session/set_model')).toEqual([{ sessionId: 's1', modelId: 'sonnet' }]);
  });

  test('what a placeholder passes on is not asked for again', async () => {
    acpStage({}, { tool: { acp: ['a', '--model', '{model}'] }, stage: { model: 'large' } });
    expect((await run()).stages).toMatchObject([{ model: 'large', dropped: [] }]);
    expect(p.calls('a')[0].args).toEqual(['--model', 'large']);
  });

  const session = { configOptions: [models('small'), efforts('low')] };

  test.each([
    ['model', 'offers no choice of model', {}],
    ['effort', 'offers no choice of effort', {}],
    ['model', "kept 'small'", { session, [SET]: [{ result: session }] }],
    ['effort', 'refused it (No). It offers low, high', { session, [SET]: refusal('No', -32602) }],
  ])('the %s is dropped if the agent %s', async (field, why, script) => {
    acpStage(script, { stage: { [field]: 'x' } });
    const { stages, warnings } = await run();
    const reason = `the agent ${why}`;
    expect(stages).toMatchObject([
      { failure_kind: null, [field]: null, dropped: [{ field, value: 'x', reason }] },
    ]);
    expect(warnings).toEqual([`stage 's' on a: ${field} 'x' is dropped: ${reason}`]);
  });

  test('a refused model fails before anything is billed', async () => {
    acpStage({ session, [SET]: refusal('No', -32602) }, { stage: { model: 'x' } });
    const receipt = await run();
    expect(attempts(receipt)).toEqual(['s:a:unsupported_model']);
    expect(receipt.error).toContain('It offers small, large');
    expect(asked('session/prompt')).toEqual([]);
  });
});

test('no prompt is sent without the mode on which read-only depends', async () => {
  const session = { configOptions: [select('level', 'mode', 'auto-high', ['normal'])] };
  acpAgent('droid', { session }, { session, [SET]: refusal('No') });
  p.configure({}, [{ id: 's', cli: 'droid', access: 'read-only' }]);
  expect(await run()).toMatchObject({ exit_code: 0, warnings: [] });
  expect((await run()).error).toContain("Read-only needs its mode 'normal'");
  expect(chosen('droid')).toEqual(['level=normal', 'level=normal']);
  expect(asked('session/prompt', 'droid')).toHaveLength(1);
});

describe('a fix round', () => {
  const costs = (amount) => ({
    update: { sessionUpdate: 'usage_update', cost: { amount, currency: 'USD' } },
  });
  const both = { loadSession: true, sessionCapabilities: { resume: {} } };
  const past = [{ say: 'First.' }, { result: {} }];

  async function fixRound(script) {
    const first = { ...script, turn: [costs(1), { say: 'First.' }] };
    const later = { ...script, turn: [{ ask: { kind: 'edit' } }, costs(3), { say: 'Second.' }] };
    const stage = { checks: ['test -f made.txt'], on_reject: { max_rounds: 2 } };
    acpStage([first, later], { stage, defaults: { continue_conversation: true } });
    const receipt = await run({ prompt: 'The whole task' });
    expect(receipt.exit_code).toBe(0);
    const last = receipt.stages.at(-1);
    expect(p.read(last.artifacts.extracted)).toBe('Second.');
    const methods = heard().flatMap(({ method }) => method?.match(/new|load|resume/) ?? []);
    const isWhole = asked('session/prompt').at(-1).prompt[0].text.includes('The whole task');
    return { ...last, methods: methods.join(' '), isWhole };
  }

  test.each([
    ['new resume', { capabilities: both }],
    ['new load', { capabilities: { loadSession: true }, 'session/load': past }],
    ['new resume load', { capabilities: both, 'session/resume': refusal('No', -32601) }],
  ])('continues by: %s', async (methods, script) => {
    expect(await fixRound(script)).toMatchObject({
      ...{ methods, continued: true, isWhole: false, session_id: 's1' },
      usage: { cost_usd: 2 },
    });
  });

  test.each([
    ['new new', {}],
    ['new load new', { capabilities: { loadSession: true }, 'session/load': refusal('Gone') }],
  ])('starts afresh after: %s', async (methods, script) => {
    expect(await fixRound(script)).toMatchObject({
      methods,
      isWhole: true,
      usage: { cost_usd: 3 },
    });
  });
});
