import { expect, test } from '@jest/globals';
import { LIMIT, p } from '../../../../test/support/project.js';
import {
  claudeUsing,
  codexAnswers,
  codexQuota,
  inDays,
  rollout,
} from '../../../../test/support/spenders.js';
import { previewRun, runWorkflow } from '../../src/index.js';

const run = async (options = {}) => runWorkflow({ ...(await p.host()), prompt: 'x', ...options });

/** Lets the router hear how much of each week is used, and in how many days each resets. */
async function hearQuota(claude: [number, number], codex: [number, number]) {
  p.agent('claude', claudeUsing(claude[0], inDays(claude[1])));
  const write = rollout(p.env.HOME, [codexQuota(codex[0] * 100, inDays(codex[1]))]);
  p.agent('codex', { write, out: codexAnswers() });
  p.configure({}, [{ id: 's' }]);
  for (const cli of ['claude', 'codex']) await run({ route: { cli } });
}

test('an auto route takes the quota that expires soonest, and says so', async () => {
  await hearQuota([0.1, 5], [0.4, 1]);
  const chosen = {
    tool: 'codex',
    source: 'auto',
    chosen_because: expect.stringContaining('60% of its weekly quota is unused'),
  };
  expect(previewRun({ ...(await p.host()), prompt: 'x' }).routes).toMatchObject([
    { ...chosen, fallbacks: [{ tool: 'claude' }] },
  ]);
  expect((await run()).stages).toMatchObject([chosen]);
});

test('a route with a model stays with the CLI that it was resolved for', async () => {
  await hearQuota([0.1, 5], [0.4, 1]);
  expect((await run({ route: { model: 'opus' } })).stages).toMatchObject([{ tool: 'claude' }]);
});

test('only unattended work leaves the reserve alone', async () => {
  await hearQuota([0.95, 1], [0.4, 5]);
  const onClaude = { route: { cli: 'claude' }, fallback: ['codex'] };
  expect((await run(onClaude)).stages).toMatchObject([{ tool: 'claude', failure_kind: null }]);
  expect((await run({ ...onClaude, unattended: true })).stages).toMatchObject([
    { tool: 'claude', skipped: true, judged_by: 'reserve' },
    { tool: 'codex', failure_kind: null },
  ]);
});

test("another account's quota holds nothing back", async () => {
  await hearQuota([0.95, 1], [0.4, 5]);
  const env = { ...p.env, CLAUDE_CONFIG_DIR: '/other' };
  const { stages } = await run({ env, route: { cli: 'claude' }, unattended: true });
  expect(stages).toMatchObject([{ tool: 'claude', failure_kind: null }]);
});

test('a reviewer avoids the provider that the coder fell back to', async () => {
  p.agent('claude', LIMIT, claudeUsing(0.1, undefined, { result: 'VERDICT: PASS' }));
  p.agent('codex', { write: { work: '' }, out: codexAnswers() });
  p.configure({}, [
    { id: 'coder' },
    { id: 'review', access: 'read-only', checks: [{ type: 'verdict' }] },
  ]);
  expect((await run()).stages.at(-1)).toMatchObject({
    tool: 'claude',
    chosen_because: 'it did not write the code',
    failure_kind: null,
  });
});
