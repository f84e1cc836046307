import { findWork, watchWork } from '@cli-router/background';
import { expect, test } from '@jest/globals';
import { p, until } from '../../../test/support/project.js';
import { night, prompts, start, waitFor } from '../../backlog/test/support/night.js';

test('a task is followed to its own end, with what its agent says', async () => {
  night([
    ['One', `echo Looking around; ${waitFor('go')}; touch one`],
    ['Two', waitFor('never')],
  ]);
  const { stop } = await start();
  await until(() => prompts().length === 1);
  const seen = [];
  for await (const happening of watchWork(findWork(await p.host(), 'one'), { activity: true })) {
    if (happening.activity?.text === 'Looking around') p.open('go');
    seen.push(happening);
  }
  await stop();
  expect(new Set(seen.map(({ task }) => task))).toEqual(new Set(['one']));
  expect(seen.at(-1).entry).toMatchObject({ type: 'task_ended', state: 'landed' });
});
