import fs from 'node:fs';
import { loadPlan } from '@cli-router/core';
import { describe, expect, test } from '@jest/globals';
import { claudeResult, FOREVER, isAlive, p, run } from './run.js';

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
