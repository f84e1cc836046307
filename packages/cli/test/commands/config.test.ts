import { describe, expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';

describe('from a subfolder', () => {
  const fromBelow = (rest, ...args) => {
    p.configure(p.agents('a'), [{ id: 's', tool: 'a' }], rest);
    p.write('src/deep/ask.md', 'from below');
    p.commitAll();
    return p.run(args, { cwd: p.path('src/deep') });
  };

  test('a root config runs beside itself, and typed paths stay where they were typed', async () => {
    const flags = ['--prompt-file', 'ask.md', '--events', 'events.jsonl'];
    const { code, stdout } = await fromBelow({ root: true }, 'run', ...flags);
    expect([code, p.calls()]).toMatchObject([0, [{ cwd: p.cwd, args: ['from below'] }]]);
    expect(p.exists('src/deep/events.jsonl')).toBe(true);
    expect(stdout).toContain(p.runs()[0]);
  });

  test('any other is passed over with one line, which --strict lets pass', async () => {
    expect(await fromBelow({}, 'check', '--strict')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^note: .*cli-router.yaml was passed over.*\n$/),
    });
  });

  test('a broken root config is refused with its line', async () => {
    const { code, stderr } = await fromBelow({ root: 'ture' }, 'check');
    expect([code, stderr]).toEqual([2, expect.stringMatching(/cli-router.yaml:\d+: root/)]);
  });

  test('init writes where the user stands', async () => {
    await fromBelow({ root: true }, 'init', '--providers', 'claude');
    expect(p.exists('src/deep/cli-router.yaml')).toBe(true);
  });
});

test('config show --origins names the file and line of each value, less its secrets', async () => {
  p.write('base.yaml', 'tools:\n  claude:\n    environment: {KEY: s3cret}\n');
  p.write(
    'cli-router.yaml',
    'extends: [recommended, base.yaml]\ntools: {claude: {redact_environment_values: [KEY]}}',
  );
  expect((await p.run(['config', 'show', '--origins'])).stdout.split('\n')).toEqual(
    expect.arrayContaining([
      'built-in\tdefaults.plan_file: "PLAN.md"',
      'recommended\tdefaults.briefing: true',
      'base.yaml:3\ttools.claude.environment.KEY: "[REDACTED:KEY]"',
      'cli-router.yaml:2\ttools.claude.redact_environment_values: ["KEY"]',
    ]),
  );
});

test('the name of a plan file as the prompt is a warning', async () => {
  p.oneStage();
  const warningsOf = async () => (await p.json(['run', 'plan.yaml'])).warnings;
  expect(await warningsOf()).toEqual([]);
  p.write('plan.yaml', 'stages: []');
  expect(await warningsOf()).toEqual([expect.stringContaining('--plan plan.yaml')]);
});
