import { retryTasks, findBacklog } from '@cli-router/backlog';
import { loadConfig } from '@cli-router/core';
import { expect, test } from '@jest/globals';
import { p, until } from '../../../../test/support/project.js';
import { night, prompts, run, start, states, todo, waitFor } from '../support/night.js';

const MENDED_LATER = ['One', 'touch one; test -e "$HOME/../mended" && rm -f bad || touch bad'];

test("a backlog's id starts it with its config, its choice of tasks and its tasks from stdin", async () => {
  p.write('bad', '');
  night([]);
  p.git('mv', 'cli-router.yaml', 'night.yaml');
  const config = await loadConfig({ cwd: p.cwd, env: p.env, path: 'night.yaml' });
  const text = todo(MENDED_LATER, ['Two', 'touch two']);
  const first = await run({ tasks: { text }, config, only: ['one'], allowRed: true });
  p.open('mended');
  const second = await run({ tasks: { backlog: first.backlog_id }, retry: true });
  expect([first, second].map(states)).toEqual([
    { one: 'failed', two: 'skipped' },
    { one: 'landed', two: 'skipped' },
  ]);
});

test('its task file starts it with its config, and with every task', async () => {
  night([
    ['One', 'touch one'],
    ['Two', 'touch two'],
  ]);
  p.git('mv', 'cli-router.yaml', 'night.yaml');
  await run({
    config: await loadConfig({ cwd: p.cwd, env: p.env, path: 'night.yaml' }),
    only: ['one'],
  });
  expect(states(await run())).toEqual({ one: 'landed', two: 'landed' });
});

test('a live backlog takes a retry', async () => {
  night([MENDED_LATER, ['Two', `touch two; ${waitFor('mended')}; ${waitFor('go')}`]]);
  const { result } = await start();
  await until(() => prompts().length === 2);
  p.open('mended');
  expect((await retryTasks(findBacklog(p))).tasks).toEqual(['one']);
  p.open('go');
  expect(states(await result)).toEqual({ one: 'landed', two: 'landed' });
});
