import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { LIMIT, p } from '../../../../test/support/project.js';

const saveRun = (id, text) => p.write(`.cli-router/runs/${id}/run.yaml`, text);

describe('runs that the Python release saved', () => {
  function savePythonRuns() {
    saveRun(
      '2025-03-01T10-00-00',
      `workflow: default
user_prompt: 'Two

  lines'
plan_path: PLAN.md
exit_code: 7
metrics:
  stage_count: 2
stages:
- {stage_id: planner, tool: a, attempt: 1, exit_code: 0, failure_kind: null, duration_seconds: 1.5}
- {stage_id: coder, tool: b, attempt: 1, exit_code: 7, failure_kind: command_failed}
`,
    );
    saveRun(
      '2025-03-02T10-00-00',
      'command: tools test\ntool: a\nprompt: 1e3x\nexit_code: 0\nresult:\n  returncode: 0\n',
    );
    saveRun('2025-03-03T10-00-00', 'stages: [');
  }

  test('are listed and shown', async () => {
    savePythonRuns();
    expect((await p.run(['runs'])).stdout.split('\n')).toEqual([
      'id\tworkflow\texit\tprompt',
      '2025-03-03T10-00-00\tunknown\tunknown\t',
      '2025-03-02T10-00-00\ttools test\t0\t1e3x',
      '2025-03-01T10-00-00\tdefault\t7\tTwo lines',
      '',
    ]);
    expect((await p.run(['runs', 'show', '2025-03-01'])).stdout).toContain(
      'coder: tool b, exit 7, failure command_failed',
    );
    expect((await p.run(['runs', 'show', '2025-03-02'])).stdout).toContain('a: tool a, exit 0');
    expect((await p.json(['runs', 'show', 'latest'])).run.status).toBe('unknown');
  });

  test('give implement its request, but cannot be resumed', async () => {
    savePythonRuns();
    p.write('PLAN.md', 'plan');
    p.configure(p.agents('a'), [
      { id: 'planner', tool: 'a' },
      { id: 'coder', tool: 'a' },
    ]);
    expect((await p.json(['resume'])).error).toContain('2025-03-03T10-00-00 cannot be resumed');
    expect((await p.json(['resume', '2025-03-01'])).error).toContain('Python release');
    await p.run(['implement']);
    expect(p.prompts()).toEqual(['Two\nlines']);
  });
});

test('prune removes old runs, and spares paused ones and other folders', async () => {
  saveRun('2001-01-01T00-00-00', 'exit_code: 0');
  saveRun('2001-01-02T00-00-00', 'status: paused');
  saveRun('2001-01-03T00-00-00', 'status: running');
  p.write('.cli-router/runs/2001-01-03T00-00-00/coder.worktree/work', '');
  p.write('.cli-router/runs/notes/mine', '');
  p.oneStage();
  const { run_id } = await p.json(['run', 'x']);
  expect((await p.json(['runs', 'prune', '--older-than', '30d'])).removed).toEqual([
    '2001-01-01T00-00-00',
  ]);
  expect((await p.json(['runs', '--limit', '1'])).runs.map(({ id }) => id)).toEqual([run_id]);
  await p.run(['runs', 'prune', '--keep', '0']);
  expect(p.runs().map((dir) => path.basename(dir))).toEqual([
    '2001-01-02T00-00-00',
    '2001-01-03T00-00-00',
    'notes',
  ]);
});

test('runs diff prints a patch that git can undo', async () => {
  p.oneStage({
    acts: [{ sh: String.raw`printf '\000\001' > blob; printf '\033[1m\r\n' > text` }],
    defaults: { track_changes: true },
  });
  p.commitAll();
  await p.run(['run', 'x']);
  p.write('../run.patch', (await p.run(['runs', 'diff', 'latest'])).stdout);
  p.git('apply', '--reverse', '../run.patch');
  expect(fs.readdirSync(p.cwd).sort()).toEqual(['.cli-router', '.git', 'cli-router.yaml']);
});

test('stats count a resumed run once', async () => {
  p.oneStage({ acts: [LIMIT, {}] });
  await p.run(['run', 'x']);
  await p.run(['resume']);
  expect(await p.json(['stats'])).toMatchObject({
    run_count: 1,
    tools: [
      { tool: 'a', attempts: 2, success_rate: 0.5, failures: { usage_limit: 1 }, cost_usd: null },
    ],
  });
});

test('limits are listed and cleared', async () => {
  p.oneStage({
    acts: [{ err: 'Usage limit reached. Try again in 2 hours.', exit: 1 }],
    defaults: { remember_limits: true },
  });
  await p.run(['run', 'x']);
  expect((await p.run(['limits'])).stdout).toMatch(/\na\ta\tdefault\t20/);
  await p.run(['limits', 'clear']);
  expect((await p.json(['limits'])).limits).toEqual([]);
});

test('runs show opens a manifest whose attempt has no duration', async () => {
  saveRun('2001-01-01T00-00-00', 'stages: [{stage_id: s, tool: t, duration_seconds: null}]');
  expect(await p.run(['runs', 'show'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('s: tool t'),
  });
});
