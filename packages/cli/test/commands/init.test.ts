import { fromYaml, ALL_PROVIDER_NAMES } from '@cli-router/core/internal';
import { describe, expect, test } from '@jest/globals';
import { claudeResult, p } from '../../../../test/support/project.js';

describe('init', () => {
  const toolsOf = async (...flags) =>
    (await p.json(['run', 'x', '--dry-run', ...flags])).routes.map(({ tool }) => tool);

  test('uses what is installed, and never overwrites unasked', async () => {
    expect((await p.json(['init'])).error).toContain('No agent CLI');
    p.agents('codex', 'claude');
    await p.run(['init']);
    const written = p.read('cli-router.yaml');
    expect(fromYaml(written)).toMatchObject({ extends: ['recommended', 'user'], root: true });
    expect((await p.json(['run', 'x', '--dry-run'])).routes).toMatchObject(
      Array(2).fill({ tool: 'claude', source: 'config', fallbacks: [{ tool: 'codex' }] }),
    );
    expect([
      (await p.run(['init', '--providers', 'codex'])).code,
      p.read('cli-router.yaml'),
    ]).toEqual([2, written]);
  });

  test('replaces a broken config with --force', async () => {
    p.write('../home/.cli-router/config.yaml', 'tools: [');
    expect((await p.run(['init', '--user', '--force', '--providers', 'grok'])).code).toBe(0);
    expect((await p.run(['tools', 'list'])).stdout).toBe('generic-coder\ngeneric-planner\ngrok\n');
  });

  test.each(['default', 'review-loop', 'panel'])(
    'the %s template is strictly valid, and runs',
    async (template) => {
      const out = claudeResult({ result: 'VERDICT: PASS' });
      const coder = template === 'panel' ? { out } : { out, write: { made: 'x' } };
      p.agent('claude', { out }, coder, { out });
      p.write('Makefile', 'test:\n');
      p.install('make', '#!/bin/sh\n');
      p.commitAll();
      await p.run(['init', '--template', template]);
      expect((await p.run(['check', '--strict'])).code).toBe(0);
      const receipt = await p.json(['run', 'x', '--strict']);
      const checks = receipt.stages.flatMap(({ checks = [] }) => checks.map(({ type }) => type));
      expect([receipt.exit_code, checks]).toEqual([
        0,
        { default: ['command'], 'review-loop': ['changed', 'command', 'verdict'], panel: [] }[
          template
        ],
      ]);
    },
  );

  test('does not hide a user config that is in the other place', async () => {
    p.write('../home/.config/cli-router/config.yaml', 'version: 1');
    const { error } = await p.json(['init', '--user', '--providers', 'grok']);
    expect(error).toContain('.config/cli-router/config.yaml already exists');
  });

  test('gives a stage that is added later the first provider, not the first on PATH', async () => {
    p.agents('claude', 'codex');
    await p.run(['init', '--providers', 'codex']);
    p.write('cli-router.yaml', `${p.read('cli-router.yaml')}      - id: added\n`);
    expect((await p.json(['run', 'x', '--dry-run'])).routes.at(-1).tool).toBe('codex');
  });

  test.each([
    ['hermes', 'default'],
    ['hermes,claude', 'review-loop'],
    ['claude,hermes', 'panel'],
  ])(
    'with %s, though hermes cannot be read-only, %s is strictly valid',
    async (names, template) => {
      p.agents('claude', 'hermes');
      await p.run(['init', '--providers', names, '--template', template]);
      expect(await p.json(['check', '--strict'])).toMatchObject({ exit_code: 0, warnings: [] });
    },
  );

  test('has another provider review the code', async () => {
    p.agents('claude', 'codex');
    await p.run(['init', '--template', 'review-loop']);
    expect(await toolsOf()).toEqual(['claude', 'claude', 'codex']);
  });

  test.each(['default', 'review-loop', 'panel'])('leaves %s to --cli', async (template) => {
    p.agents('claude', 'codex');
    await p.run(['init', '--template', template]);
    expect(new Set(await toolsOf('--cli', 'codex'))).toEqual(new Set(['codex']));
  });

  test("keeps the user's settings, but not the CLI of their own workflow", async () => {
    p.agents('claude', 'codex');
    p.write('../home/.cli-router/config.yaml', {
      tools: { codex: { model: 'mine' } },
      workflows: { default: { cli: 'claude', model: 'opus' } },
    });
    await p.run(['init', '--providers', 'codex']);
    expect((await p.json(['run', 'x', '--dry-run'])).routes).toMatchObject(
      Array(2).fill({ tool: 'codex', model: 'mine' }),
    );
  });
});

describe('check', () => {
  test('passes with no config and no agent, though run does not', async () => {
    expect((await p.run(['check', '--strict'])).stdout).toBe('Configuration OK\n');
    expect((await p.json(['run', 'x'])).error).toContain('No agent CLI is installed');
  });

  test('warns of a misspelt key and a dropped hint, which --strict refuses', async () => {
    p.oneStage({ tool: { timeout_second: 1 }, stage: { effort: 'high' } });
    expect((await p.json(['check'])).warnings).toEqual([
      expect.stringContaining("'timeout_seconds'"),
      expect.stringContaining("effort 'high'"),
    ]);
    expect((await p.run(['check', '--strict'])).code).toBe(2);
  });

  test('names the line of a bad plan, with no stack', async () => {
    p.write('plan.yaml', 'stages:\n  - name: a\n    steps: 5\n');
    expect(await p.run(['check', '--plan', 'plan.yaml'])).toEqual({
      code: 2,
      stdout: '',
      stderr: "error: plan.yaml:3: stages[0].steps: expected a list, found '5'.\n",
    });
  });
});

test('config show prints the merged config, less its secrets', async () => {
  p.oneStage({ tool: { environment: { KEY: 's3cret' }, redact_environment_values: ['KEY'] } });
  expect(fromYaml((await p.run(['config', 'show'])).stdout)).toMatchObject({
    defaults: { plan_file: 'PLAN.md' },
    tools: { a: { environment: { KEY: '[REDACTED:KEY]' } } },
  });
  expect(JSON.parse((await p.run(['config', 'schema'])).stdout).title).toBe('CLI-Router config');
});

test('tools test runs one tool, and keeps the manifest fields of the Python release', async () => {
  expect(await p.json(['tools', 'test', 'generic-coder'])).toMatchObject({
    exit_code: 0,
    command: 'tools test',
    workflow: null,
  });
  expect(p.manifest).toMatchObject({
    tool: 'generic-coder',
    prompt: 'CLI-Router tool test',
    result: { returncode: 0, stdout: 'CLI-Router tool test\n' },
  });
});

describe('providers', () => {
  const installGrok = () =>
    p.install(
      'grok',
      `#!/bin/sh\n[ "$1" = --version ] && echo 'grok 9.9' && exit\nprintf 'You are not authenticated.\\n\\nAvailable models:\\n  * grok-9 (default)\\n'\n`,
    );

  test('are all listed, with what is installed', async () => {
    installGrok();
    const { providers } = await p.json(['providers', 'list']);
    expect(providers.map(({ name }) => name)).toEqual(ALL_PROVIDER_NAMES);
    expect(providers.filter(({ installed }) => installed).map(({ name }) => name)).toEqual([
      'grok',
    ]);
  });

  test('list their models, else the cache does, else we do', async () => {
    const source = async () => (await p.json(['providers', 'models', 'grok'])).source;
    expect(await source()).toBe('built-in');
    installGrok();
    expect(await source()).toBe('discovered');
    await p.run(['doctor', '--repair']);
    p.install('grok', '#!/bin/sh\nexit 1\n');
    expect(await p.json(['providers', 'models', 'grok'])).toMatchObject({
      source: 'cache',
      models: ['grok-9'],
    });
  });

  test('are examined by doctor, which fails on a route that cannot run', async () => {
    installGrok();
    p.configure({}, [{ id: 'one', cli: 'grok' }]);
    const { exit_code, providers, warnings } = await p.json(['doctor'], {
      env: { XAI_API_KEY: 'made-up' },
    });
    expect([exit_code, providers[3]]).toMatchObject([
      0,
      { name: 'grok', version: 'grok 9.9', logged_in: false },
    ]);
    expect(warnings).toEqual([
      expect.stringContaining('not logged in'),
      expect.stringContaining('XAI_API_KEY'),
    ]);
    p.configure({}, [{ id: 'one', cli: 'gemini' }]);
    expect(await p.run(['doctor'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("default/one: 'gemini' is not installed"),
    });
  });
});
