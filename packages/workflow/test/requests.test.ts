import fs from 'node:fs';
import { testTool } from '@cli-router/workflow/internal';
import { expect, test } from '@jest/globals';
import { claudeResult, p, run } from './run.js';

test('implement takes the newer of two plans', async () => {
  p.configure(p.agents('a', 'b'), [
    { id: 'planner', tool: 'a', output_file: 'docs/new.md' },
    { id: 'coder', tool: 'b', input_template: '{plan_path} {user_prompt}' },
  ]);
  p.write('PLAN.md', 'stale');
  fs.utimesSync(p.path('PLAN.md'), 1, 1);
  await run({ command: 'plan' });
  await run({ command: 'implement', prompt: undefined });
  expect(p.prompts('b')).toEqual(['docs/new.md task']);
});

test('a null in JSON never replaces the output file', async () => {
  p.write('PLAN.md', 'mine');
  p.oneStage({
    acts: [{ out: '{"result": null}' }],
    tool: { output: { format: 'json', extract: 'result' } },
    stage: { output_file: 'PLAN.md' },
  });
  expect([(await run()).failure_kind, p.read('PLAN.md')]).toEqual(['extraction_failed', 'mine']);
});

test("a wrapper that outlives its agent's result is judged by how it ends", async () => {
  p.oneStage({
    acts: [{ out: claudeResult(), until: 'never' }],
    tool: { type: 'claude', timeout_seconds: 1 },
  });
  expect((await run()).failure_kind).toBe('timeout');
});

test('a route flag is checked, and warned of, when every stage pins its own', async () => {
  p.configure(p.agents('a', 'b'), [{ id: 's', tool: 'a' }]);
  await expect(run({ route: { cli: 'cluade' } })).rejects.toThrow("Did you mean 'claude'");
  expect((await run({ route: { cli: 'b', model: 'big' } })).warnings).toEqual([
    expect.stringContaining('--cli b has no effect'),
    expect.stringContaining('--model big has no effect'),
  ]);
});

test('an empty request is warned of', async () => {
  p.oneStage();
  expect((await run({ prompt: '' })).warnings).toEqual(['{user_prompt} is empty']);
});

test.each(['auto', ''])('a test of the tool %j starts no other', async (tool) => {
  p.agent('claude');
  await expect(testTool({ ...(await p.host()), tool })).rejects.toThrow('Unknown tool');
  expect(p.order).toBe('');
});
