import { describe, expect, test } from '@jest/globals';
import { attempts, claudeResult, LIMIT, p, run } from '../run.js';

const fails = (result) => ({
  out: claudeResult({ is_error: true, result }),
  exit: 1,
  readStdin: true,
});
const OK = { out: claudeResult({ result: 'OK', total_cost_usd: 0.01 }), readStdin: true };
const [UNKNOWN, GUESSED] = [fails('Rule 12 forbids it'), fails('Your free tier has ended')];
const REFUSED = { err: "error: unknown option '--safe-mode'\n", exit: 1 };

function onClaude(acts, { tool = {}, stage = {}, defaults = {} } = {}) {
  p.agent('claude', ...acts);
  p.configure(
    { claude: tool, b: p.agent('b') },
    [{ id: 's', cli: 'claude', fallback_tools: ['b'], ...stage }],
    { extends: 'recommended', defaults },
  );
}

describe('the probe', () => {
  test.each([
    ['fails too', [UNKNOWN], ['transport_failure:probe', 'ok'], 'claude claude b'],
    ['meets a limit', [UNKNOWN, LIMIT], ['usage_limit:probe', 'ok'], 'claude claude b'],
    ['is answered', [UNKNOWN, OK], ['command_failed:probe'], 'claude claude'],
    [
      'disproves a guess',
      [GUESSED, OK],
      ['usage_limit:subject-quota', 'ok'],
      'claude claude claude',
    ],
    [
      'disproves it twice',
      [GUESSED, OK, GUESSED, OK],
      ['usage_limit:subject-quota', 'command_failed:probe'],
      'claude claude claude claude',
    ],
    ['is refused', [UNKNOWN, REFUSED], ['command_failed:no-rule'], 'claude claude'],
    ['leaves a guess', [GUESSED, REFUSED], ['usage_limit:subject-quota', 'ok'], 'claude claude b'],
  ])('%s', async (_, acts, judged, order) => {
    onClaude(acts);
    const { stages } = await run();
    expect(
      stages.map(({ failure_kind, judged_by }) =>
        judged_by ? `${failure_kind}:${judged_by}` : 'ok',
      ),
    ).toEqual(judged);
    expect(p.order).toBe(order);
  });

  test("has the route's model and environment, but not the request, and is counted", async () => {
    onClaude([UNKNOWN, OK], { tool: { model: 'opus', environment: { ACCOUNT: 'work' } } });
    const { stages, usage, error } = await run({ prompt: 'THE-REQUEST' });
    const [, probe] = p.calls();
    expect(probe).toMatchObject({
      args: expect.arrayContaining(['opus']),
      env: { ACCOUNT: 'work' },
    });
    expect(JSON.stringify(probe)).not.toContain('THE-REQUEST');
    expect([stages[0].probe, usage.cost_usd]).toEqual([{ answered: true, error: null }, 0.01]);
    expect(p.read(stages[0].artifacts.probe_stdout)).toBe(OK.out);
    expect(error).toContain('answered a probe');
  });

  test.each([
    ["the work's own error", [fails('Prompt is too long')], {}],
    ['an unknown model', [fails('unknown model m')], {}],
    ['a hand-written command', [UNKNOWN], { tool: { command: ['claude'] } }],
    ['a config that turns it off', [UNKNOWN], { defaults: { probe: false } }],
  ])('is not sent for %s', async (_, acts, settings) => {
    onClaude(acts, settings);
    expect([(await run()).stages[0].probe, p.order]).toEqual([undefined, 'claude']);
  });
});

describe('a change during a read-only stage', () => {
  const edits = { ...OK, write: { 'notes.txt': 'x' } };
  const stage = { access: 'read-only' };

  test('is a warning, if it is in the checkout and the CLI may not edit', async () => {
    onClaude([edits], { stage });
    p.commitAll();
    const { exit_code, warnings } = await run();
    expect([exit_code, warnings]).toEqual([
      0,
      [expect.stringMatching(/probably by you.*notes.txt/)],
    ]);
  });

  test.each([
    ['in a worktree', [edits], {}, { worktree: true }],
    ['on a command', [edits], { tool: { command: ['claude'] } }, {}],
    ['with extra arguments', [edits], { tool: { extra_args: ['--verbose'] } }, {}],
    [
      'by a try before the one that answered',
      [{ ...GUESSED, write: edits.write }, OK],
      { defaults: { read_only_changes: 'fail' } },
      {},
    ],
  ])('%s fails it', async (_, acts, settings, options) => {
    onClaude(acts, { stage, ...settings });
    p.commitAll();
    expect(attempts(await run(options)).at(-1)).toBe('s:claude:check_failed');
  });
});
