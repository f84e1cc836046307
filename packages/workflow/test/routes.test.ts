import { previewRun } from '@cli-router/workflow';
import { describe, expect, test } from '@jest/globals';
import { attempts, LIMIT, p, resume, run } from './run.js';

const preview = async (options = {}) => previewRun({ ...(await p.host()), ...options });
const routes = async (options) =>
  (await preview(options)).routes.map((route) =>
    [route, ...route.fallbacks].map(({ tool }) => tool).join(' '),
  );

describe('fallbacks', () => {
  test('with no config, are the other providers that can give the access', async () => {
    p.agents('hermes', 'gemini', 'claude');
    expect(await routes()).toEqual(['claude gemini', 'claude gemini hermes']);
  });

  test('never replace a CLI that was named, unless a list says so', async () => {
    p.agents('claude', 'codex');
    expect(await routes({ route: { cli: 'codex' } })).toEqual(['codex', 'codex']);
    expect(await routes({ route: { cli: 'codex' }, fallback: ['auto'] })).toContain('codex claude');
    expect(await routes({ fallback: [] })).toEqual(['claude', 'claude']);
  });

  test('auto leaves out the provider that failed, and those that the list names', async () => {
    p.agents('claude', 'codex', 'gemini');
    p.configure({ deep: { provider: 'claude' } }, [
      { id: 's', cli: 'deep', fallback_tools: ['gemini', 'auto'] },
    ]);
    expect(await routes()).toEqual(['deep gemini codex']);
  });

  test('follow the route that a stage escalated to', async () => {
    const tools = {
      a: p.agent('a', { out: 'x' }, { write: { done: '' } }),
      b: p.agent('b', LIMIT),
    };
    const loop = { checks: ['test -e done'], on_reject: { escalate: [{ cli: 'b' }] } };
    p.configure(tools, [{ id: 's', cli: 'a', ...loop }], {
      defaults: { fallback_tools: ['a', 'b'] },
    });
    expect([(await run()).exit_code, p.order]).toEqual([0, 'a b a']);
  });

  test('of the flag are checked, and saved for resume', async () => {
    const tools = { a: p.agent('a', LIMIT), b: p.agent('b', { exit: 1 }, {}) };
    p.configure(tools, [{ id: 's', cli: 'a' }]);
    await expect(run({ fallback: ['c'] })).rejects.toThrow('Unknown tool: c');
    await run({ fallback: ['b'] });
    expect([(await resume()).exit_code, p.order]).toEqual([0, 'a b a b']);
  });

  test.each([
    [{ defaults: { fallback_tools: ['b', 'c'] } }, {}, 'c'],
    [{}, { fallback_tools: ['b', 'c'] }, 'c'],
    [{ defaults: { auto_fallback: false } }, { fallback_tools: ['b', 'c'] }, 'b'],
  ])('of a reviewer, with %j and %j, go to %s after b has coded', async (rest, own, expected) => {
    const tools = { a: p.agent('a', LIMIT), ...p.agents('b', 'c') };
    const stages = [
      { id: 'code', cli: 'a', fallback_tools: ['b'] },
      { id: 'review', cli: 'a', role: 'reviewer', ...own },
    ];
    p.configure(tools, stages, rest);
    expect(attempts(await run()).at(-1)).toBe(`review:${expected}:ok`);
  });
});

describe('variables', () => {
  const configure = (...acts) =>
    p.configure(
      { a: { command: [...p.agent('a', ...acts).command, '{vars.flag}'] } },
      [{ id: 's', cli: 'a', input_template: '{vars.one} {vars.two}' }],
      { vars: { one: 'config', flag: '-v' } },
    );

  test('fill prompts and commands once, and a resume changes only those that it gives', async () => {
    configure({ exit: 1 }, {});
    await p.run(['run', 'x', '--var', 'one={user_prompt}=', '--var', 'two=2']);
    await resume({ vars: { two: 'anew' } });
    expect(p.calls().map(({ args }) => args)).toEqual([
      ['{user_prompt}= 2', '-v'],
      ['{user_prompt}= anew', '-v'],
    ]);
  });

  test("fill a plan's own text, in which no other placeholder counts", async () => {
    p.configure(p.agents('a'), [], { cli: 'a' });
    p.write('plan.yaml', { stages: [{ name: 's', steps: [{ title: '{vars.job} {feedback}' }] }] });
    await p.run(['run', '--plan', 'plan.yaml', '--var', 'job=Fix']);
    expect(p.prompts('a')).toEqual([expect.stringContaining('Your step: Fix {feedback}')]);
  });

  test('refuse the run if one is unset, and warn if one is not used', async () => {
    configure();
    await expect(run({ vars: { twoo: '' } })).rejects.toThrow(/vars.two. is not set.*'twoo'/);
    await expect(run({ vars: { two: 2 } })).rejects.toThrow("'vars' must be");
    expect((await p.json(['run', 'x', '--var', 'two'])).error).toContain('expects name=value');
    expect((await preview({ vars: { two: '', flags: '' } })).warnings).toEqual([
      "--var flags has no effect: nothing uses {vars.flags}. Did you mean 'flag'?",
    ]);
    expect(p.order).toBe('');
  });
});

describe.each([
  ['claude', 'CLAUDE_CONFIG_DIR'],
  ['codex', 'CODEX_HOME'],
])('a second account of %s', (provider, variable) => {
  const limited = { err: "You've hit your usage limit. Try again in 5 hours.\n", exit: 1 };
  const accounts = () => p.calls(provider).map(({ env }) => env[variable]);

  test('is a fallback, with a limit of its own', async () => {
    p.agent(provider, limited, { out: 'done' });
    const work = { provider, environment: { [variable]: '~/work' } };
    p.configure({ work }, [{ id: 'one' }, { id: 'two' }], {
      extends: 'recommended',
      defaults: { fallback_tools: ['work'] },
    });
    expect((await run()).exit_code).toBe(0);
    expect(accounts()).toEqual([undefined, `${p.env.HOME}/work`, `${p.env.HOME}/work`]);
  });

  test("that the shell chooses is not taken for the first one's limit", async () => {
    p.agent(provider, limited);
    p.configure(p.agents('b'), [{ id: 's', fallback_tools: ['b'] }], { extends: 'recommended' });
    await run();
    await run({ env: { ...p.env, [variable]: '/work' } });
    await run();
    expect(accounts()).toEqual([undefined, '/work']);
  });
});
