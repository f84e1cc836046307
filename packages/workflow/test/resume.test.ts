import fs from 'node:fs';
import { Readable } from 'node:stream';
import { loadConfig, loadPlan } from '@cli-router/core';
import { describe, expect, test } from '@jest/globals';
import { attempts, claudeResult, p, resume, run, until } from './run.js';

function chain(acts, { stage, tool, defaults } = {}) {
  const tools = { ...p.agents('a', 'c'), b: { ...p.agent('b', ...acts), ...tool } };
  const middle = {
    id: 'two',
    tool: 'b',
    input_template: '{user_prompt}/{previous_output}',
    ...stage,
  };
  p.configure(
    tools,
    [{ id: 'planner', tool: 'a', output_file: 'PLAN.md' }, middle, { id: 'three', tool: 'c' }],
    { defaults },
  );
}
const FAILS_ONCE = [{ exit: 7 }, {}];

describe('resume', () => {
  test('repeats only what did not finish, in the same folder', async () => {
    chain(FAILS_ONCE);
    const { run_id } = await run();
    const receipt = await resume();
    expect([receipt.run_id, receipt.warnings, p.prompts('b')[1]]).toEqual([
      run_id,
      [],
      'task/a answer',
    ]);
    expect(attempts(receipt)).toEqual([
      'planner:a:ok',
      'two:b:command_failed',
      'two:b:ok',
      'three:c:ok',
    ]);
    await expect(resume()).rejects.toThrow('it succeeded');
  });

  test("reads today's config, says so, and refuses one that lost a stage", async () => {
    chain([{ exit: 7 }]);
    await run();
    chain([], { stage: { id: 'renamed' } });
    await expect(resume()).rejects.toThrow('no longer has the stages two');
    chain([], { stage: { tool: 'c' } });
    expect(await resume()).toMatchObject({
      exit_code: 0,
      warnings: [expect.stringContaining('config has changed')],
    });
  });

  test('goes back to the config file that the run was given', async () => {
    chain(FAILS_ONCE);
    fs.renameSync(p.path('cli-router.yaml'), p.path('other.yaml'));
    await run({ config: await loadConfig({ cwd: p.cwd, env: p.env, path: 'other.yaml' }) });
    expect((await resume()).exit_code).toBe(0);
  });

  test('works after the project has moved', async () => {
    chain(FAILS_ONCE);
    await run();
    fs.renameSync(p.cwd, (p.cwd = p.path('../moved')));
    expect([(await resume()).exit_code, p.order]).toEqual([0, 'a b b c']);
  });

  test('keeps a plan that came from a stream, and the flags', async () => {
    p.configure({ ...p.agents('a'), b: p.agent('b', ...FAILS_ONCE) }, []);
    const text = 'stages: [{name: s, steps: [{title: One, cli: a}, {title: Two}]}]';
    await run({
      plan: await loadPlan({ ...(await p.host()), from: Readable.from([Buffer.from(text)]) }),
      route: { cli: 'b' },
    });
    expect([(await resume()).exit_code, p.order]).toEqual([0, 'a b b']);
  });

  test('refuses a plan whose finished step has moved, until the step keeps its id', async () => {
    p.configure({ a: p.agent('a', {}, { exit: 7 }, {}) }, []);
    const write = (...steps) => p.write('plan.yaml', { cli: 'a', stages: [{ name: 's', steps }] });
    write({ title: 'One' }, { title: 'Two' });
    await run({ plan: await loadPlan({ ...(await p.host()), from: 'plan.yaml' }) });
    write({ title: 'New' }, { title: 'One' }, { title: 'Two' });
    await expect(resume()).rejects.toThrow("'One' was s-1 and is now s-2");
    write(
      { title: 'New', id: 'new' },
      { title: 'One', id: 's-1' },
      { title: 'Two, reworded', id: 's-2' },
    );
    expect((await resume()).exit_code).toBe(0);
    expect(p.prompts().map((prompt) => /step: (\w+)/.exec(prompt)[1])).toEqual([
      'One',
      'Two',
      'New',
      'Two',
    ]);
  });

  test('keeps a prompt that is too long for the manifest', async () => {
    p.oneStage({
      acts: [{ exit: 7 }, { readStdin: true }],
      tool: { command: ['a'], stdin: 'prompt' },
    });
    const prompt = 'a line\n'.repeat(600_000);
    await run({ prompt });
    expect([(await resume()).exit_code, p.calls()[1].stdin === prompt]).toEqual([0, true]);
  });

  test('fills a redacted value in again, or warns that it cannot', async () => {
    chain([{ exit: 7 }], { tool: { redact_environment_values: ['TOKEN'] } });
    const env = { ...p.env, TOKEN: 's3cret' };
    await run({ prompt: 'use s3cret', env });
    await resume({ env });
    expect((await resume()).warnings).toEqual([expect.stringContaining('TOKEN is unset')]);
    expect(p.prompts('b').slice(1)).toEqual([
      'use s3cret/a answer',
      'use [REDACTED:TOKEN]/a answer',
    ]);
  });

  test('tries a failed check again before it pays for the agent', async () => {
    chain([], { stage: { checks: ['test -f installed'] } });
    await run();
    expect([(await resume()).exit_code, p.order]).toEqual([4, 'a b b']);
    expect(p.prompts('b')[1]).toContain('This check failed: test -f installed');
    p.write('installed', '');
    expect([(await resume()).exit_code, p.order]).toEqual([0, 'a b b c']);
  });

  test('does not pay again for an answer whose checks were cut short', async () => {
    chain([], { stage: { checks: ['test -f quick || { touch checking; sleep 99; }'] } });
    const controller = new AbortController();
    const running = run({ signal: controller.signal });
    await until(() => p.exists('checking'));
    controller.abort();
    expect((await running).status).toBe('interrupted');
    p.write('quick', '');
    expect([(await resume()).exit_code, p.order]).toEqual([0, 'a b c']);
  });

  test('does not pay again for an answer that could not be written', async () => {
    chain([]);
    fs.mkdirSync(p.path('PLAN.md'));
    expect(await run()).toMatchObject({
      exit_code: 2,
      error: expect.stringContaining('The answer is kept'),
    });
    fs.rmdirSync(p.path('PLAN.md'));
    expect([(await resume()).exit_code, p.order, p.read('PLAN.md')]).toEqual([
      0,
      'a b c',
      'a answer',
    ]);
  });

  test('keeps the round and its feedback', async () => {
    chain([{}, { exit: 7 }, {}], {
      stage: { checks: ['echo not good; false'], on_reject: { max_rounds: 2 } },
    });
    await run();
    const { stages, exit_code } = await resume();
    expect([exit_code, stages.slice(1).map(({ round }) => round)]).toEqual([4, [1, 2, 2]]);
    expect(p.prompts('b')[2]).toContain('not good');
  });

  test('lets one of several through', async () => {
    chain([{ exit: 7 }, { until: 'go' }]);
    await run();
    const refusals = [];
    const all = [1, 2, 3].map(() => resume().catch(({ code }) => refusals.push(code)));
    await until(() => refusals.length >= 2);
    p.open('go');
    await Promise.all(all);
    expect([refusals, p.order]).toEqual([['busy', 'busy'], 'a b b c']);
  });
});

describe('approval', () => {
  test('pauses until it is given, and passes on the plan as the user edited it', async () => {
    chain([], { stage: { approve: true } });
    expect(await run()).toMatchObject({ status: 'paused', exit_code: 75 });
    expect([(await resume()).exit_code, p.order]).toEqual([75, 'a']);
    p.write('PLAN.md', 'my plan');
    expect([(await resume({ approve: true })).exit_code, p.prompts('b')]).toEqual([
      0,
      ['task/my plan'],
    ]);
  });

  test('covers only the stage at which the run paused', async () => {
    p.configure(
      p.agents('a'),
      ['one', 'two'].map((id) => ({ id, tool: 'a', approve: true })),
    );
    await run();
    expect([(await resume({ approve: true })).exit_code, p.order]).toEqual([75, 'a']);
  });

  test('is asked of the caller, with the plan, unless it is given in advance', async () => {
    chain([], { stage: { approve: true } });
    const asked = [];
    const onApproval = async ({ stageId, readPlan }) => asked.push([stageId, readPlan()]) > 0;
    expect([
      (await run({ onApproval })).exit_code,
      (await run({ onApproval, approveAll: true })).exit_code,
    ]).toEqual([0, 0]);
    expect(asked).toEqual([['two', 'a answer']]);
  });
});

test('two live runs never share a plan file', async () => {
  chain([{ until: 'go' }, {}]);
  p.commitAll();
  const live = run();
  await until(() => p.order === 'a b');
  await expect(run()).rejects.toThrow(/Run 20.* is using PLAN\.md.*--worktree/);
  expect(p.runs()).toHaveLength(1);
  expect((await run({ worktree: true })).exit_code).toBe(0);
  p.open('go');
  expect((await live).exit_code).toBe(0);
});

describe('a budget', () => {
  test('counts failed attempts, and carries over a resume', async () => {
    const limit = {
      out: claudeResult({ is_error: true, result: 'Credit balance is too low', total_cost_usd: 2 }),
    };
    p.agent('claude', limit, { out: claudeResult({ total_cost_usd: 1 }) });
    p.configure({}, [{ id: 'one', fallback_tools: ['claude'] }, { id: 'two' }]);
    expect(await run({ budget: 2 })).toMatchObject({
      exit_code: 6,
      failure_kind: 'budget_exceeded',
    });
    expect([(await resume()).exit_code, p.calls().length]).toEqual([6, 1]);
    expect(await resume({ budget: 10 })).toMatchObject({ exit_code: 0, usage: { cost_usd: 4 } });
  });

  test('warns of a route that it cannot see', async () => {
    p.oneStage({ defaults: { budget: '$5' } });
    expect((await run()).warnings).toEqual([expect.stringContaining('cannot see a')]);
  });
});

test('on_finish gets the receipt, and its failure is only a warning', async () => {
  p.oneStage({ defaults: { on_finish: 'cat > receipt.json; exit 9' } });
  const { exit_code, run_id, warnings } = await run();
  expect([exit_code, JSON.parse(p.read('receipt.json')).run_id]).toEqual([0, run_id]);
  expect(warnings).toEqual([expect.stringContaining('on_finish exited with code 9')]);
});
