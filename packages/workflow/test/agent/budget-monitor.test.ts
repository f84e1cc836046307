import { expect, test } from '@jest/globals';
import { claudeResult, FOREVER, p } from '../../../../test/support/project.js';
import {
  codexCall,
  codexStarts,
  jsonl,
  opencodeStep,
  rollout,
} from '../../../../test/support/spenders.js';
import { runWorkflow } from '../../src/index.js';

async function runOn(cli: string, acts: object[], budget: number, more = {}) {
  p.agent(cli, ...acts);
  p.configure({}, [{ id: 's', cli }], more);
  return runWorkflow({ ...(await p.host()), prompt: 'x', budget });
}

const capOf = ({ args }) => args[args.indexOf('--max-budget-usd') + 1];
const atCap = (more) => ({
  out: claudeResult({ subtype: 'error_max_budget_usd', is_error: true, ...more }),
  exit: 1,
});

test('an agent whose streamed cost passes the budget is ended, and its work is kept', async () => {
  const act = { write: { half: '' }, out: opencodeStep(1.5) + opencodeStep(1.5), ...FOREVER };
  expect(await runOn('opencode', [act], 2)).toMatchObject({
    exit_code: 6,
    next_step: 'raise_budget',
    error: expect.stringContaining('$3.00 spent of $2.00'),
    stages: [{ failure_kind: 'budget_exceeded', usage: { cost_usd: 3 } }],
  });
  expect(p.read('half')).toBe('');
});

test('so is one whose log shows it', async () => {
  const act = { write: rollout(p.env.HOME, [codexCall(1e6)]), out: codexStarts, ...FOREVER };
  expect(await runOn('codex', [act], 2)).toMatchObject({ exit_code: 6, usage: { cost_usd: 5 } });
});

test('an answer that passes the budget with its last call stands', async () => {
  const act = { out: opencodeStep(3, 'Done') };
  expect(await runOn('opencode', [act], 2)).toMatchObject({ exit_code: 0, usage: { cost_usd: 3 } });
});

test('claude is given what is left, and stopping there is over budget', async () => {
  const receipt = await runOn('claude', [atCap({ total_cost_usd: 2.6 })], 2.5);
  expect(receipt).toMatchObject({ exit_code: 6, usage: { cost_source: 'reported' } });
  expect(p.calls().map(capOf)).toEqual(['2.5']);
});

test('claude goes on if it stopped by a price that is not ours', async () => {
  const modelUsage = { local: { inputTokens: 1e6, costUSD: 4, costBasis: 'unknown' } };
  const acts = [atCap({ total_cost_usd: 4, modelUsage }), { out: claudeResult() }];
  const prices = { local: { input: 1, output: 1 } };
  expect(await runOn('claude', acts, 3, { prices })).toMatchObject({ exit_code: 0 });
  expect(p.calls().map(capOf)).toEqual(['3', '2']);
});

test("with the user's price for its model, claude gets no cap, and tells its output as it goes", async () => {
  p.agent('claude', { out: claudeResult() });
  p.configure({}, [{ id: 's', cli: 'claude', model: 'local' }], {
    prices: { local: { input: 1, output: 1 } },
  });
  await runWorkflow({ ...(await p.host()), prompt: 'x', budget: 1 });
  expect(p.calls()[0].args).toContain('--include-partial-messages');
  expect(p.calls()[0].args).not.toContain('--max-budget-usd');
});

test('an agent that overruns its own cap is ended', async () => {
  const call = (id: string) =>
    jsonl({
      type: 'assistant',
      message: { id, model: 'claude-sonnet-4-6', usage: { input_tokens: 1e6 }, content: [] },
    });
  const sh = `i=0; while :; do i=$((i+1)); echo '${call('ID').trim()}' | sed s/ID/$i/; sleep 0.1; done`;
  expect(await runOn('claude', [{ sh }], 2)).toMatchObject({ failure_kind: 'budget_exceeded' });
});

test('a tool that tells neither tokens nor cost is named before the start', async () => {
  p.configure({ plain: p.agent('claude') }, [{ id: 's', tool: 'plain' }]);
  const { warnings } = await runWorkflow({ ...(await p.host()), prompt: 'x', budget: 1 });
  expect(warnings).toContain('the budget cannot see plain, which reports neither tokens nor cost');
});
