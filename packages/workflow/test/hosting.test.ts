import fs from 'node:fs';
import { listRuns } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { attempts, FOREVER, isAlive, p, Project, run, until } from './run.js';

test('a new run clears the lock of a router that died before it saved anything', async () => {
  const stale = '.cli-router/runs/2020-01-02T03-04-05/.1-abc.lock';
  p.write(stale, JSON.stringify({ runId: 'x', resources: ['run'], identity: 'an earlier boot' }));
  p.oneStage();
  expect((await run()).exit_code).toBe(0);
  expect(fs.existsSync(p.path(stale))).toBe(false);
});

describe('the process', () => {
  test('gets the environment and folder that its tool asks for', async () => {
    p.write('sub/file', '');
    const environment = { ROOT: '{target_root}' };
    const tool = {
      cwd: 'sub',
      environment_mode: 'allowlist',
      environment_allowlist: ['PATH', 'KEEP', 'GONE'],
      environment,
      environment_unset: ['GONE'],
    };
    p.oneStage({ tool });
    await run({ env: { ...p.env, KEEP: '1', GONE: '2', OTHER: '3' } });
    const [{ cwd, env }] = p.calls();
    expect([cwd, env.ROOT, env.KEEP, env.GONE, env.OTHER]).toEqual([
      p.path('sub'),
      p.cwd,
      '1',
      undefined,
      undefined,
    ]);
  });

  test.each([
    [{ command: ['no-such-program'] }, 127, 'command_not_found'],
    [{ command: ['./cli-router.yaml'] }, 126, 'command_failed'],
    [{ cwd: 'gone' }, 2, 'configuration_error'],
    [{ command: ['sh', '-c', 'kill -9 $$'] }, 137, 'command_failed'],
    [{ command: ['sleep', '99'], timeout_seconds: 0.1 }, 124, 'timeout'],
    [{ command: ['sleep', '99'], idle_timeout_seconds: 0.1 }, 124, 'timeout'],
  ])('%j exits %i', async (tool, exit_code, failure_kind) => {
    p.oneStage({ tool });
    expect(await run()).toMatchObject({ status: 'failed', exit_code, failure_kind });
  });
});

test('without stop_on_failure, later stages run and the first failure is reported', async () => {
  const tools = { a: p.agent('a', { exit: 7 }), b: p.agent('b', { exit: 8 }), ...p.agents('c') };
  const stages = [
    { id: 'one', tool: 'a' },
    { id: 'needs', tool: 'c', depends_on: ['one'] },
    { id: 'two', tool: 'b' },
  ];
  p.configure(tools, stages, { defaults: { stop_on_failure: false } });
  const receipt = await run();
  expect([receipt.exit_code, attempts(receipt)]).toEqual([
    7,
    ['one:a:command_failed', 'two:b:command_failed'],
  ]);
});

test('implement needs the plan, and remembers the request that wrote it', async () => {
  p.configure(p.agents('a', 'b'), [
    { id: 'planner', tool: 'a', output_file: 'PLAN.md' },
    { id: 'coder', tool: 'b' },
  ]);
  await expect(run({ command: 'implement' })).rejects.toThrow('Plan file not found');
  await run({ command: 'plan', prompt: 'the request' });
  await run({ command: 'implement', prompt: 'other words' });
  await run({ command: 'implement', prompt: undefined });
  expect(p.prompts('b')).toEqual(['other words', 'the request']);
});

test('a secret reaches the agent, and no record, event or receipt', async () => {
  const secret = 's3cret"value';
  const act = {
    out: JSON.stringify({ result: secret }),
    err: secret,
    write: { 'leak.txt': secret },
  };
  const tool = {
    output: { format: 'json', extract: 'result' },
    redact_environment_values: ['TOKEN'],
  };
  p.oneStage({
    acts: [act],
    tool,
    stage: { checks: ['echo $TOKEN; false'] },
    defaults: { track_changes: true },
  });
  p.commitAll();
  const seen = [];
  const keep = (...values) =>
    seen.push(values.map((value) => (Buffer.isBuffer(value) ? String(value) : value)));
  keep(
    await run({
      prompt: secret,
      env: { ...p.env, TOKEN: secret },
      onEvent: keep,
      onActivity: keep,
      onOutput: keep,
    }),
  );
  expect(p.prompts()).toEqual([secret]);
  expect(p.artifact('s.diff')).toContain('+[REDACTED:TOKEN]');
  expect(p.records + JSON.stringify(seen)).not.toContain('s3cret');
});

describe('the library', () => {
  test('cancels one run and leaves another in the same process alone', async () => {
    const other = new Project();
    other.oneStage({ acts: [{ out: 'done', until: 'go' }] });
    p.oneStage({ acts: [FOREVER] });
    const controller = new AbortController();
    const [cancelled, spared] = [run({ signal: controller.signal }), run(await other.host())];
    await until(() => p.order && other.order);
    controller.abort();
    expect(await cancelled).toMatchObject({ status: 'interrupted', exit_code: 130 });
    other.open('go');
    expect([(await spared).status, isAlive(p.calls()[0].pid)]).toEqual(['succeeded', false]);
    await other.dispose();
  });

  test("stops in good order, and then throws a listener's error", async () => {
    p.oneStage({ acts: [{ out: 'working\n', ...FOREVER }] });
    const onActivity = () => {
      throw new Error('a bug in the listener');
    };
    await expect(run({ onActivity })).rejects.toThrow('a bug in the listener');
    expect([p.manifest.status, isAlive(p.calls()[0].pid)]).toEqual(['interrupted', false]);
  });

  test('goes on when run.yaml can no longer be written, and leaves no stale one', async () => {
    const fillDisk = {
      sh: 'for run in .cli-router/runs/*; do mkdir "$run/.run.yaml.new.tmp"; done',
    };
    p.configure(
      { ...p.agents('a'), b: p.agent('b', fillDisk) },
      ['a', 'b', 'a'].map((tool, id) => ({ id, tool })),
    );
    const { exit_code, run_dir } = await run();
    await until(() => !fs.existsSync(`${run_dir}/run.yaml`));
    const { config } = await p.host();
    expect([exit_code, p.order, listRuns(config, p)[0].status]).toEqual([0, 'a b a', 'succeeded']);
  });
});
