import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { claudeResult, p, until } from '../../../../test/support/project.js';

/** A claude that is logged in if `$CLAUDE_CONFIG_DIR` is `work`, and otherwise runs `rest`. */
const installClaude = (rest = '') =>
  p.install(
    'claude',
    `#!/bin/sh
[ "$1" = --version ] && echo 2.0 && exit
[ "$CLAUDE_CONFIG_DIR" = work ] && is=true || is=false
[ "$1" = auth ] && echo "{\\"loggedIn\\": $is}" && exit
echo "$CLAUDE_CONFIG_DIR $*" >> '${p.root}/asked'
${rest}
`,
  );
const WORK = { work: { provider: 'claude', environment: { CLAUDE_CONFIG_DIR: 'work' } } };
const lastLine = ({ stdout }) => stdout.trim().split('\n').at(-1);

test('prints each line as it is known', async () => {
  p.agent('gemini', { out: '1.2.3\n', until: 'gate' });
  installClaude();
  const { child, ended } = p.start(['doctor']);
  let printed = '';
  child.stdout.on('data', (chunk) => (printed += chunk));
  await until(() => printed.includes('\nclaude: /'));
  expect(printed).not.toContain('gemini:');
  p.open('gate');
  expect((await ended).stdout).toMatch(/gemini: .*, 1\.2\.3,/);
});

test("reads a slow CLI's version from its package, and lists its models only to repair", async () => {
  const folder = `${p.root}/node_modules/opencode-ai`;
  p.write(`${folder}/package.json`, { version: '4.5.6' });
  p.write(`${folder}/bin/opencode`, `#!/bin/sh\necho "$1" >> '${p.root}/asked'; echo a/b\n`);
  fs.chmodSync(`${folder}/bin/opencode`, 0o755);
  fs.symlinkSync(`${folder}/bin/opencode`, `${p.env.PATH.split(':')[0]}/opencode`);
  const opencode = async (...flags) =>
    (await p.json(['doctor', ...flags])).providers.find(({ name }) => name === 'opencode');

  expect(await opencode()).toMatchObject({ version: '4.5.6', models_source: 'built-in' });
  expect(p.exists(`${p.root}/asked`)).toBe(false);
  expect(await opencode('--repair')).toMatchObject({ models: ['a/b'] });
  expect(await opencode()).toMatchObject({ models: ['a/b'], models_source: 'cache' });
});

describe('says that every route can start', () => {
  test('only of accounts that are logged in', async () => {
    installClaude();
    p.configure(WORK, [{ id: 's', cli: 'work', fallback_tools: ['claude'] }]);
    const both = await p.run(['doctor']);
    expect(both.stdout).toMatch(/^work \(claude\): .*, logged in$/m);
    expect(lastLine(both)).toMatch(/^Log in before a run: claude\./);

    p.configure(WORK, [{ id: 's', cli: 'work' }]);
    expect(lastLine(await p.run(['doctor']))).toBe('Every route in the config can start.');
  });

  test('of codex with a key, which its own check misses', async () => {
    p.agent('codex', { err: 'Not logged in\n', exit: 1 });
    p.configure({}, [{ id: 's', cli: 'codex' }]);
    expect(lastLine(await p.run(['doctor']))).toMatch(/^Log in/);
    const withKey = await p.run(['doctor'], { env: { CODEX_API_KEY: 'made-up' } });
    expect(lastLine(withKey)).toMatch(/^Every route in/);
  });

  test('and not of a CLI that cannot tell', async () => {
    p.agent('gemini');
    p.configure({}, [{ id: 's', cli: 'gemini' }]);
    expect(lastLine(await p.run(['doctor']))).toContain('Login unknown: gemini');
  });
});

describe('--probe', () => {
  const ANSWERS = `printf '%s' '${claudeResult({ total_cost_usd: 0.01 })}'`;

  test('asks each account once, on its model, says that it is billed, and leaves nothing', async () => {
    installClaude(ANSWERS);
    p.configure(WORK, [{ id: 's', cli: 'work', model: 'opus', fallback_tools: ['claude'] }]);
    await p.run(['doctor']);
    expect(p.exists(`${p.root}/asked`)).toBe(false);

    const TMPDIR = fs.mkdtempSync(`${p.root}/tmp-`);
    const { stdout, stderr } = await p.run(['doctor', '--probe', '--json'], { env: { TMPDIR } });
    expect(stderr).toContain('billed');
    expect(JSON.parse(stdout)).toMatchObject({
      ...{ exit_code: 0, warnings: [], usage: { cost_usd: 0.02 } },
      probes: ['claude', 'work'].map((tool) => ({ tool, answered: true })),
    });
    expect(p.read(`${p.root}/asked`)).toMatch(/^work .*--tools= .*--model opus$/m);
    expect([fs.readdirSync(TMPDIR), p.exists('.cli-router')]).toEqual([[], false]);
  });

  test.each([
    ['Invalid API key s3cret', 1, 'problem: default/s: claude failed the probe (auth_required)'],
    ["error: unknown option '--safe-mode'", 0, 'claude: could not be probed'],
  ])('when the CLI says %j', async (error, code, line) => {
    installClaude(`echo "${error}" >&2; exit 1`);
    const claude = { provider: 'claude', redact_environment_values: ['KEY'] };
    p.configure({ claude }, [{ id: 's', cli: 'claude' }]);
    const result = await p.run(['doctor', '--probe'], { env: { KEY: 's3cret' } });
    expect(result).toMatchObject({ code, stdout: expect.stringContaining(line) });
    expect(result.stdout).not.toContain('s3cret');
  });
});
