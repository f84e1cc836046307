import { parseMoment } from '@cli-router/core/internal';
import { describe, expect, test } from '@jest/globals';
import { claudeResult, p } from '../../../../test/support/project.js';
import { night, states, todo } from '../../../backlog/test/support/night.js';

test('the summary says what needs the user, and what to type', async () => {
  night(
    [
      ['Fine', 'touch a'],
      ['Red', 'touch bad'],
      ['Asks', 'echo QUESTION: Which port?; exit'],
      ['Later', '', 'depends_on: red'],
    ],
    {
      stage: { checks: ['! test -e bad || { echo THE CAUSE; exit 1; }'] },
    },
  );
  const { code, stdout, stderr } = await p.run(['backlog', 'TODO.md']);
  expect(code).toBe(1);
  expect(stderr).toMatch(/\[fine\] started: Fine\n[^]*\[fine\] landed as \w+, verified/);
  expect(stdout).toMatch(/^1 of 4 tasks landed and 2 need you/);
  expect(stdout).toMatch(
    /Which port\?\n +cli-router answer asks [^]*red failed[^]*THE CAUSE[^]*continue red[^]*later: waits for red[^]*merge/,
  );
  expect((await p.run(['answer', 'asks', '8080'])).stdout).toContain(
    'To go on: cli-router backlog todo-',
  );
});

test('a file with no open task is no error', async () => {
  night([]);
  expect(await p.run(['backlog', '-'], { input: '- [x] Done' })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('no open task'),
  });
});

test('a dry run lists ids and routes', async () => {
  night([
    ['First one', ''],
    ['Second', '', 'depends_on: first-one'],
  ]);
  expect((await p.run(['backlog', 'TODO.md', '--dry-run'])).stdout).toBe(
    'first-one  First one\n    coder: obey\nsecond  Second\n    after first-one; coder: obey\n2 tasks: 2 pending.\ncheck: ! test -e bad (from cli-router.yaml)\n',
  );
});

describe('split', () => {
  const plan = (...items) => ({
    out: `Here it is:\n\`\`\`markdown\n${todo(['One', 'touch a', ...items])}\`\`\`\n`,
  });
  const withPlanner = (...acts) =>
    night([], {
      tools: { a: p.agent('a', ...acts) },
      stages: [{ id: 'planner', tool: 'a', access: 'read-only' }],
    });

  test('sends a bad answer back once, with the reason, and can run the good one', async () => {
    withPlanner(plan('cli: codex'), plan('cli: obey'));
    expect(states(await p.json(['split', 'Build it', '--run']))).toEqual({ one: 'landed' });
    expect(p.prompts('a')[1]).toMatch(
      /Build it[^]*The names are: obey, a[^]*could not be used: .*codex/,
    );
    expect(p.read('TASKS.md')).toBe(todo(['One', 'touch a', 'cli: obey']));
    expect(await p.run(['split', 'Again'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--force'),
    });
  });

  test('stops the planner once the budget is spent', async () => {
    const planner = p.agent('a', { out: claudeResult({ result: 'No list.', total_cost_usd: 2 }) });
    night([], {
      tools: { a: { ...planner, provider: 'claude', output: { format: 'provider' } } },
      stages: [{ id: 'planner', tool: 'a', access: 'read-only' }],
    });
    const { code } = await p.run(['split', 'Build it', '--budget', '1']);
    expect([code, p.order]).toEqual([6, 'a']);
  });

  test('writes nothing after two bad answers', async () => {
    withPlanner({ out: 'Happy to help.' });
    expect([(await p.run(['split', 'Build it'])).code, p.order, p.exists('TASKS.md')]).toEqual([
      3,
      'a a',
      false,
    ]);
  });
});

test.each([
  ['07:00', new Date(2030, 0, 2, 7)],
  ['23:15', new Date(2030, 0, 1, 23, 15)],
  ['12am', new Date(2030, 0, 2)],
  ['90m', new Date(2030, 0, 1, 23, 30)],
  ['2030-01-05 06:30', new Date(2030, 0, 5, 6, 30)],
  ['7', undefined],
  ['25:00', undefined],
])('at ten in the evening, --until %s is %s', (text, moment) => {
  expect(parseMoment(text, new Date(2030, 0, 1, 22))).toEqual(moment);
});
