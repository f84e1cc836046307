import { execFileSync, spawnSync } from 'node:child_process';
import { ROUTER_VERSION } from '@cli-router/core/internal';
import { describe, expect, test } from '@jest/globals';
import { CLI } from '../../../../scripts/scratch-project.mjs';
import { p } from '../../../../test/support/project.js';
import { readCommandLine } from '../../src/args/command-line.js';
import { dispatch } from '../../src/args/dispatch.js';

async function read(...argv) {
  let found;
  await dispatch(readCommandLine(argv), async (invocation) => void (found = invocation));
  return [found.command.name, found.operands[0], found.options];
}

describe('arguments', () => {
  test.each([
    '007',
    'true',
    'help',
    '-',
    '- fix it',
    '--fix the thing',
    '-1',
    '',
    'list',
    '1e3',
    '---',
    '--json now',
    '--a b=c',
    '-y\nn',
    '"x"',
  ])('the prompt %j is just text', async (prompt) => {
    expect(await read('run', '--json', prompt)).toEqual(['run', prompt, { json: true }]);
  });

  test.each([
    [[], ['tui', undefined, {}]],
    [
      ['--yes', 'run', 'status'],
      ['run', 'status', { yes: true }],
    ],
    [
      ['runs', '--limit', '2'],
      ['list', undefined, { limit: 2 }],
    ],
    [
      ['--check', 'npm test', 'run', '--check="a" b', 'x'],
      ['run', 'x', { check: ['npm test', '"a" b'] }],
    ],
    [
      ['adapters', 'models', 'codex'],
      ['models', 'codex', {}],
    ],
    [
      ['run', '--model=--x', '--cli', '"a"', '-y', '-y'],
      ['run', undefined, { model: '--x', cli: '"a"', yes: true }],
    ],
    [
      ['--jobs', '0', 'run', '--jobs=02', '--stages', 'a, b'],
      ['run', undefined, { jobs: 2, stages: ['a', 'b'] }],
    ],
    [
      ['--config=a', 'runs', '--config', 'b', 'show', 'x'],
      ['show', 'x', { config: 'b' }],
    ],
    [
      ['run', '--plan', '-', '--', '--json'],
      ['run', '--json', { plan: '-' }],
    ],
    [
      ['--conf', 'a', 'plan', 'x', '--work', 'w'],
      ['plan', 'x', { config: 'a', workflow: 'w' }],
    ],
  ])('%j', async (argv, expected) => {
    expect(await read(...argv)).toEqual(expected);
  });

  test.each([
    [['rnu'], "Did you mean 'run'?"],
    [['tools'], 'it takes list, test'],
    [['runs', 'shwo'], "no subcommand 'shwo'"],
    [['tools', 'test'], 'needs <name>'],
    [['run', 'fix', 'it'], 'Put quotes around the prompt'],
    [['run', 'x', '--dryrun'], "Did you mean '--dry-run'?"],
    [['run', '--fix'], "goes after '--'"],
    [['run', 'x', '--stages', '--json'], '--stages needs a value'],
    [['run', 'x', '--yes=no'], 'takes no value'],
    [['run', 'x', '-y=no'], '--yes takes no value'],
    [['run', 'x', '--model', '--jsno'], '--model needs a value'],
    [['run', '--model', '--', 'x'], '--model needs a value'],
    [['run', 'x', '--conf'], '--config needs a value'],
    [['run', 'x', '--no-json'], 'Unknown option --no-json'],
    [['run', '--prompt', 'x'], 'Unknown option --prompt'],
    [['run', 'x', '--constructor'], 'Unknown option --constructor'],
    [['check', '--jobs', '2'], 'does not take --jobs'],
  ])('%j is refused', async (argv, message) => {
    await expect(read(...argv)).rejects.toThrow(message);
  });
});

test.each([
  [['run'], 'needs a prompt'],
  [['run', 'x', '--jobs', '0'], '--jobs expects a whole number'],
  [['run', 'x', '--wait-for-reset', '5'], 'such as 90s'],
  [['run', 'x', '--events', '-'], 'both want stdout'],
  [['run', 'x', '--stages', 't'], "Unknown stage 't'"],
  [['run', '--prompt-file', 'gone'], 'cannot be read'],
  [['run', '--prompt-file', '/dev/zero'], '32 MB'],
  [['tools', 'test', 'constructor'], 'Unknown tool'],
  [['resume'], 'no run to resume'],
  [['runs', 'prune'], '--keep'],
  [[], 'terminal'],
])('%j gives a receipt with exit 2, and leaves no run', async (args, message) => {
  p.oneStage();
  expect(await p.json(args)).toMatchObject({
    exit_code: 2,
    overall_outcome: 'failed',
    error: expect.stringContaining(message),
  });
  expect(p.runs()).toEqual([]);
});

test('only --version and --help pass a version gate', async () => {
  p.write('cli-router.yaml', 'requires_cli_router: ">=9"');
  const commands = [
    'check',
    'runs',
    'stats',
    'limits',
    'doctor',
    'providers',
    'config schema',
    'init --force',
  ];
  const results = await Promise.all(commands.map((line) => p.run(line.split(' '))));
  expect(new Set(results.map(({ code, stderr }) => `${code} ${stderr.includes('>=9')}`))).toEqual(
    new Set(['2 true']),
  );
  expect((await p.run(['--version'])).stdout).toBe(`cli-router ${ROUTER_VERSION}\n`);
  expect(await p.json(['--version'])).toMatchObject({
    command: 'version',
    cli_router_version: ROUTER_VERSION,
  });
  expect((await p.run(['--help'])).stdout).toMatch(/^ +resume \[id\] +Continue/m);
  expect((await p.run(['runs', 'prune', '--help'])).stdout).toContain('--older-than');
});

test.each([
  ['cli-router res', ['resume']],
  ['cli-router runs pr', ['prune']],
  ['cli-router run --dr', ['--dry-run']],
])('bash completes %j', (line, expected) => {
  p.install('cli-router', `#!/bin/sh\nexec node '${CLI}' "$@"\n`);
  const script = `eval "$(cli-router completion)"
    COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    $(complete -p cli-router | sed 's/.*-F \\([^ ]*\\).*/\\1/'); printf '%s\\n' "\${COMPREPLY[@]}"`;
  const offered = execFileSync('/bin/bash', ['-c', script], {
    cwd: p.cwd,
    env: p.env,
    encoding: 'utf8',
  });
  expect(offered.trim().split('\n')).toEqual(expected);
});

test('a folder that has been deleted gets a plain error', () => {
  const script = 'mkdir gone; cd gone; rm -r ../gone; exec node "$0" check';
  const { status, stderr } = spawnSync('sh', ['-c', script, CLI], { cwd: p.cwd, env: p.env });
  expect([status, String(stderr)]).toEqual([2, 'error: The current folder no longer exists.\n']);
});
