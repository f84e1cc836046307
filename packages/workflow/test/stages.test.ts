import fs from 'node:fs';
import { loadPlan } from '@cli-router/core';
import { describe, expect, test } from '@jest/globals';
import { attempts, claudeResult, FOREVER, isAlive, p, Project, run, until } from './run.js';

describe('prompts', () => {
  test('carry earlier answers and the moved plan path', async () => {
    const input_template = '{plan_path}|{previous_output}|{all_stage_outputs}|{target_root}';
    p.configure(p.agents('a', 'b', 'c'), [
      { id: 'one', tool: 'a', input_template, output_file: 'NOTES.md' },
      { id: 'two', tool: 'b', output_file: 'docs/NEW.md', updates_plan: true },
      { id: 'three', tool: 'c', input_template },
    ]);
    expect((await run()).plan_path).toBe('docs/NEW.md');
    expect(p.prompts('a')).toEqual([`PLAN.md|||${p.cwd}`]);
    expect(p.prompts('c')).toEqual([
      `docs/NEW.md|b answer|## one\na answer\n\n## two\nb answer|${p.cwd}`,
    ]);
    expect(p.read('docs/NEW.md')).toBe('b answer');
  });

  test('reach the tool as one unchanged argument', async () => {
    const prompt = `-x "a" 'b' $(touch oops) {plan_path} $& 日本語`;
    p.oneStage({ tool: { command: 'a --flag "two words" {prompt}' } });
    await run({ prompt });
    expect(p.calls()[0].args).toEqual(['--flag', 'two words', prompt]);
  });

  test('never become a flag of a known agent', async () => {
    p.configure({ t: p.agent('claude') }, [{ id: 's', tool: 't' }]);
    await run({ prompt: '--dangerously-skip-permissions' });
    expect(p.prompts()).toEqual([' --dangerously-skip-permissions']);
  });

  test('that are too long for an argument travel on stdin or in a private file', async () => {
    const prompt = 'x'.repeat(300_000);
    p.oneStage();
    expect(await run({ prompt })).toMatchObject({
      exit_code: 2,
      error: expect.stringMatching(/stdin: prompt.*\{prompt_file\}/),
    });
    p.oneStage({
      acts: [{ readStdin: true, sh: 'cat "$1"' }],
      tool: { command: 'a {prompt_file}', stdin: 'prompt' },
    });
    await run({ prompt });
    const [{ stdin, args }] = p.calls();
    expect([stdin === prompt, p.artifact('s.stdout') === prompt, p.exists(args[0])]).toEqual([
      true,
      true,
      false,
    ]);
  });

  test('refuse an answer over 32 MB, which is kept', async () => {
    p.configure({ big: { command: ['sh', '-c', 'yes | head -c 34000000'] }, ...p.agents('b') }, [
      { id: 'one', tool: 'big' },
      { id: 'two', tool: 'b', input_template: '{previous_output}' },
    ]);
    const receipt = await run();
    expect(receipt).toMatchObject({ exit_code: 2, error: expect.stringContaining('32 MB') });
    expect([receipt.stages[0].extracted_bytes, p.order]).toEqual([34_000_000, '']);
  });

  test("of a plan's step hold its briefing, unexpanded, and the request", async () => {
    p.configure(p.agents('a'), []);
    p.write('plan.yaml', {
      cli: 'a',
      stages: [{ name: 'only', steps: [{ title: 'Keep {plan_path}' }] }],
    });
    await run({ plan: await loadPlan({ ...(await p.host()), from: 'plan.yaml' }) });
    expect(p.prompts()[0]).toMatch(/Keep \{plan_path\}[^]*\ntask$/);
  });
});

describe('answers', () => {
  test.each([
    ['{"a": {"b": "x"}}', 'a.b', 'x'],
    ['{"a": [{"z": 1, "b": 2}]}', 'a.0', '{\n  "b": 2,\n  "z": 1\n}'],
    ['[warn] update available\n{"result": "x"}\n', 'result', 'x'],
    ['[{"type": "system"}, {"type": "result", "result": "x"}]', 'result', 'x'],
  ])('%j at %s', async (out, extract, answer) => {
    p.oneStage({ acts: [{ out }], tool: { output: { format: 'json', extract } } });
    await run();
    expect(p.artifact('s.extracted.md')).toBe(answer);
  });

  test.each([
    ['not json', 'result'],
    ['{"other": 1}', 'result'],
    ['{}', 'constructor'],
  ])('%j has no %s', async (out, extract) => {
    p.oneStage({ acts: [{ out }], tool: { output: { format: 'json', extract } } });
    expect(await run()).toMatchObject({ exit_code: 3, failure_kind: 'extraction_failed' });
  });

  test.each([
    [{ out: ' \n' }, 3],
    [{ out: 'half', exit: 7 }, 7],
  ])('%j never replaces the plan', async (act, exit_code) => {
    p.write('PLAN.md', 'old');
    p.oneStage({ acts: [act], stage: { output_file: 'PLAN.md' } });
    expect([(await run()).exit_code, p.read('PLAN.md')]).toEqual([exit_code, 'old']);
  });

  test('are kept byte for byte', async () => {
    p.oneStage({ acts: [{ sh: String.raw`printf 'a\r\n\377\000'` }] });
    const { stages } = await run();
    expect([...fs.readFileSync(stages[0].artifacts.extracted)]).toEqual([97, 13, 10, 255, 0]);
  });

  test("come from a provider's stream, with its usage and denials", async () => {
    const fields = {
      session_id: 'id-1',
      total_cost_usd: 0.25,
      permission_denials: [{ tool_name: 'Write' }],
    };
    p.agent('claude', { out: claudeResult(fields), readStdin: true });
    p.configure({}, [{ id: 'one' }, { id: 'two' }]);
    const receipt = await run({ env: { ...p.env, CLAUDECODE: '1' } });
    expect(p.artifact('one.extracted.md')).toBe('claude answer');
    expect(receipt.stages[0]).toMatchObject({
      source: 'auto',
      provider: 'claude',
      session_id: 'id-1',
    });
    expect(receipt).toMatchObject({
      usage: { cost_usd: 0.5 },
      warnings: [expect.stringContaining('Write'), expect.anything()],
    });
    expect(p.calls()[0].stdin).toContain('task');
    expect(p.calls()[0].env).not.toHaveProperty('CLAUDECODE');
  });

  test('stand when the agent then never exits', async () => {
    p.agent('claude', { out: claudeResult(), ...FOREVER });
    p.configure({}, [{ id: 's', cli: 'claude' }]);
    expect([(await run()).exit_code, isAlive(p.calls()[0].pid)]).toEqual([0, false]);
  });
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

  test('fails clearly when the manifest can no longer be written, and keeps the last whole one', async () => {
    const fillDisk = {
      sh: 'for run in .cli-router/runs/*; do mkdir "$run/.run.yaml.new.tmp"; done',
    };
    p.configure(
      { ...p.agents('a'), b: p.agent('b', fillDisk) },
      ['a', 'b', 'a'].map((tool, id) => ({ id, tool })),
    );
    expect(await run()).toMatchObject({
      exit_code: 2,
      error: expect.stringContaining('Cannot write'),
    });
    expect([p.order, p.manifest.stages.length]).toEqual(['a b', 1]);
  });
});
