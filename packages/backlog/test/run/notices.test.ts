import { expect, test } from '@jest/globals';
import { LOGGED_OUT, p, until } from '../../../../test/support/project.js';
import { webhook } from '../../../../test/support/webhook.js';
import { night, run, start, waitFor } from '../support/night.js';

const ASKS = ['Asks', 'echo QUESTION: Which one?; exit'];

test('a question is sent while later tasks run, and its command works', async () => {
  const hook = await webhook();
  night([ASKS, ['Slow', `${waitFor('go')}; echo > slow`]], { defaults: { notify: [hook.url] } });
  const backlog = await start();
  await until(() => hook.posts.length > 0);
  p.open('go');
  await backlog.result;
  expect(hook.texts().map((text) => text.replace(/^\S+ /, ''))).toEqual([
    "task asks asks: Which one? To answer: cli-router answer asks 'YOUR ANSWER'",
    expect.stringMatching(
      `^the backlog ended: 1 of 2 tasks landed.*, 1 needs you. To read what happened: cli-router report ${backlog.id}$`,
    ),
  ]);
  expect((await p.run(['answer', 'asks', 'YOUR ANSWER'])).code).toBe(0);
});

test('a start with nothing to do sends nothing', async () => {
  const hook = await webhook();
  night([['One', 'echo > one']], { defaults: { notify: [hook.url] } });
  await run();
  await run();
  expect(hook.posts).toHaveLength(1);
});

test('a night that stops early says why', async () => {
  const hook = await webhook();
  night(
    [
      ['One', 'echo > bad'],
      ['Two', 'echo > two'],
    ],
    { defaults: { notify: [hook.url] } },
  );
  await run({ maxFailures: 1 });
  expect(hook.texts()).toEqual([
    expect.stringMatching(/task one failed: .* cli-router continue one/),
    expect.stringMatching(
      /the backlog stopped: 0 of 1 task landed, 1 needs you. 1 task did not land/,
    ),
  ]);
});

test('a logout that stops the night is told once', async () => {
  const hook = await webhook();
  night([['One', '']], {
    tools: { a: p.agent('a', LOGGED_OUT) },
    stage: { tool: 'a' },
    defaults: { notify: [hook.url] },
  });
  await run();
  expect(hook.texts()).toEqual([expect.stringContaining('No provider can work. Not logged in.')]);
});

test('a long wait for a limit is told when it begins', async () => {
  const hook = await webhook();
  const a = p.agent('a', { err: 'Usage limit reached. Try again in 3 hours.', exit: 1 });
  night([['One', '']], { tools: { a }, stage: { tool: 'a' }, defaults: { notify: [hook.url] } });
  const backlog = await start();
  await until(() => hook.posts.length > 0);
  backlog.stop();
  await backlog.result;
  expect(hook.texts()[0]).toContain('the queue waits for a until');
});
