import { beforeEach, expect, test } from '@jest/globals';
import { p } from '../../../test/support/project.js';
import { night, prompts, run, subjects } from './support/night.js';

const VALUE = 'madeupvalue4711abcd';
const LEAK = 'echo "key = $MY_TOKEN" > settings.ini';

beforeEach(() => {
  p.env.MY_TOKEN = VALUE;
});

test('a change that holds a secret is sent back, and then held off the branch', async () => {
  night([['Leak', LEAK]], { stage: { on_reject: { max_rounds: 3 } } });
  const { tasks, branch } = await run();
  expect(tasks).toMatchObject([
    { state: 'held', holds: [{ code: 'secret', files: ['settings.ini'] }] },
  ]);
  expect([prompts().length, subjects(branch)]).toEqual([2, []]);
  expect(prompts()[1]).toContain('A secret is in settings.ini');
});

test("a task's secret is in no id, branch, commit message or record", async () => {
  night([
    [`Use ${VALUE}`, 'touch a; echo "COMMIT: Use $MY_TOKEN"'],
    [`Fail ${VALUE}`, 'touch bad'],
  ]);
  p.git('rm', '-q', '--cached', 'TODO.md');
  p.git('commit', '-qm', 'Keep the tasks out');
  const receipt = await run();
  p.write('../home/prompts', '');
  const everything = [JSON.stringify(receipt), p.git('log', '--all', '--format=%D %B'), p.records];
  expect(
    everything
      .join('\n')
      .split('\n')
      .filter((line) => line.includes(VALUE) && !line.startsWith('COMMIT:')),
  ).toEqual([]);
});

test.each([
  ['an earlier stage committed', 'rm settings.ini; touch a'],
  ['a failed run left', 'exit 1'],
])('a secret that %s is not pushed', async (_, then) => {
  const tools = { a: p.agent('a', { sh: LEAK }), b: p.agent('b', { sh: then }) };
  p.configure(
    tools,
    ['a', 'b'].map((id) => ({ id, tool: id })),
  );
  p.commitAll();
  p.git('init', '-q', '--bare', '../remote.git');
  p.git('remote', 'add', 'origin', '../remote.git');
  p.git('push', '-qu', 'origin', 'main');
  p.install('gh', '#!/bin/sh\necho https://example.invalid/pull/1\n');
  const { run_id } = await p.json(['run', 'task', '--worktree']);

  const { error } = await p.json(['merge', run_id, '--pr']);
  expect(error).toContain('holds a secret, MY_TOKEN in settings.ini');
  expect(p.git('-C', '../remote.git', 'log', '--all', '-p')).not.toContain(VALUE);
});

test('a plain run with no check is held too', async () => {
  p.oneStage({ acts: [{ sh: LEAK, out: 'Done.' }] });
  p.commitAll();
  expect(await p.json(['run', 'task'])).toMatchObject({
    exit_code: 75,
    holds: [{ code: 'secret' }],
  });
});
