import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { InvocationRequest } from '../../src/index.js';
import { build, type Name, names, withModelFlag } from '../request.js';

const deliveredPrompt = (name: Name, prompt: string) => {
  const { stdin, files, acp } = build(name, { prompt });
  return stdin ?? acp?.prompt ?? files['/scratch/prompt.txt'];
};

describe.each(names)('%s', (name) => {
  test('no prompt changes the arguments, and every prompt arrives whole', () => {
    const { args } = build(name);
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (prompt) => {
        expect(build(name, { prompt }).args).toEqual(args);
        expect(deliveredPrompt(name, prompt)?.includes(prompt)).toBe(true);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test('a prompt never starts like a slash command', () => {
    expect(deliveredPrompt(name, ' /context is slow')).toMatch(/^Request:\n \/context is slow$/m);
    expect(deliveredPrompt(name, 'Fix /context')).toMatch(/^Fix \/context(?:$|\n)/);
  });
});

describe.each(withModelFlag)('%s', (name) => {
  test('passes on the model and extra arguments, and unsets CLAUDECODE', () => {
    const { args, env, dropped } = build(name, { model: 'm-1', extraArgs: ['--extra', 'x'] });
    expect(args.join(' ')).toMatch(/--model m-1 .*--extra x/);
    expect(Object.entries(env)).toContainEqual(['CLAUDECODE', undefined]);
    expect(dropped).toEqual([]);
  });

  test('drops a model or effort that would become a flag', () => {
    const { args, dropped } = build(name, { model: '--yolo', effort: '--yolo' });
    expect(args).toEqual(build(name).args);
    expect(dropped.map(({ field }) => field)).toEqual(['model', 'effort']);
  });
});

test.each<[Name, string, string]>([
  ['claude', '--tools=Read,Grep,Glob', '--permission-mode acceptEdits --allowedTools=Bash'],
  ['codex', '--sandbox read-only', '--sandbox workspace-write'],
  ['gemini', '--approval-mode default --policy /scratch/read-only.toml', '--approval-mode yolo'],
  ['grok', '--tools read_file,grep,list_dir', '--always-approve'],
  ['opencode', '--agent plan', '--auto'],
  ['copilot', '--deny-tool=write --deny-tool=shell', '--allow-all-tools'],
  ['qwen', '--approval-mode plan', '--approval-mode yolo'],
  ['cursor', '--mode ask', '--force'],
  ['continue', '--exclude=Bash --exclude=Write', '--auto'],
])('%s has one set of flags for each access', (name, readOnly, edit) => {
  const reading = build(name, { access: 'read-only' });
  expect(reading.args.join(' ')).toContain(readOnly);
  expect(reading.args.join(' ')).not.toContain(edit);
  expect(reading.warnings).toEqual([]);
  expect(build(name).args.join(' ')).toContain(edit);
  expect(build(name).args.join(' ')).not.toContain(readOnly);
});

test('read-only closes the ways around plan mode', () => {
  const { files } = build('gemini', { access: 'read-only' });
  expect(files['/scratch/read-only.toml']).toContain('exit_plan_mode');
  const { env } = build('opencode', { access: 'read-only' });
  expect(JSON.parse(env.OPENCODE_PERMISSION!)).toMatchObject({ edit: 'deny', bash: 'deny' });
});

test("read-only holds against the user's allow rules, and keeps their deny rules", () => {
  const args = (name: Name, extraArgs: string[] = []) =>
    build(name, { access: 'read-only', extraArgs }).args.join(' ');
  expect(args('gemini')).toContain('read-only.toml --policy ~/.gemini/policies');
  expect(args('qwen')).toContain('--exclude-tools=run_shell_command,edit,write_file');
  expect(args('codex').match(/--ignore-rules/g)).toHaveLength(1);
  expect(args('codex', ['--ignore-rules']).match(/--ignore-rules/g)).toHaveLength(1);
  expect(build('codex').args).not.toContain('--ignore-rules');
});

describe("opencode's read-only settings", () => {
  const settings = (env?: Record<string, string>) =>
    build('opencode', { access: 'read-only', env });

  test("come after the user's own", () => {
    const { env } = settings({
      OPENCODE_PERMISSION: '{"bash":"allow","webfetch":"deny"}',
      OPENCODE_CONFIG_CONTENT: '{"model":"a/b","agent":{"plan":{"permission":{"*":"allow"}}}}',
    });
    expect(env.OPENCODE_PERMISSION).toBe('{"bash":"deny","webfetch":"deny","edit":"deny"}');
    const { model, agent } = JSON.parse(env.OPENCODE_CONFIG_CONTENT!);
    expect(model).toBe('a/b');
    expect(Object.values(agent.plan.permission)).toEqual(['allow', 'deny', 'deny', 'deny']);
  });

  test('never replace a config that cannot be read', () => {
    expect(settings().env).not.toHaveProperty('OPENCODE_CONFIG_CONTENT');
    const { env, warnings } = settings({ OPENCODE_CONFIG_CONTENT: '{/* mine */}' });
    expect(env).not.toHaveProperty('OPENCODE_CONFIG_CONTENT');
    expect(warnings).toEqual([expect.stringContaining('not plain JSON')]);
  });
});

test('a provider with no read-only mode warns when asked for one', () => {
  expect(build('hermes', { access: 'read-only' }).warnings).toEqual([
    expect.stringContaining('no read-only mode'),
  ]);
  expect(build('hermes').warnings).toEqual([]);
});

test.each<[Name, string]>([
  ['claude', '--effort high'],
  ['codex', '-c model_reasoning_effort=high'],
  ['grok', '--reasoning-effort high'],
  ['opencode', '--variant high'],
  ['copilot', '--reasoning-effort high'],
  ['hermes', '--reasoning high'],
])('%s takes an effort', (name, flag) => {
  expect(build(name, { effort: 'high' }).args.join(' ')).toContain(flag);
});

test.each<[Name, Partial<InvocationRequest>, string]>([
  ['gemini', { effort: 'high' }, 'no effort flag'],
  ['grok', { effort: 'max' }, 'only low, medium, high, xhigh'],
  ['codex', { model: 'opus' }, "alias of claude's"],
])('%s drops %j and says why', (name, hint, reason) => {
  const { args, dropped } = build(name, hint);
  expect(args).toEqual(build(name).args);
  expect(dropped).toMatchObject([{ reason: expect.stringContaining(reason) }]);
});

test("claude's aliases are kept for claude, and its full ids for anyone", () => {
  expect(build('claude', { model: 'opus' }).args).toContain('opus');
  expect(build('copilot', { model: 'claude-opus-4.5' }).args).toContain('claude-opus-4.5');
});

test('codex is told to read stdin after the extra arguments', () => {
  expect(build('codex', { extraArgs: ['--ephemeral'] }).args.slice(-2)).toEqual([
    '--ephemeral',
    '-',
  ]);
});

test.each<[Name, string]>([
  ['grok', 'GROK_MAX_RETRIES'],
  ['qwen', 'OPENAI_LOG'],
])('%s retries as it likes unless a fallback is waiting', (name, variable) => {
  expect(build(name).env).not.toHaveProperty(variable);
  expect(build(name, { failFast: true }).env).toHaveProperty(variable);
});
