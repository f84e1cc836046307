import { expect, test } from '@jest/globals';
import { claudeResult, p } from '../../../../test/support/project.js';
import {
  acceptTask,
  continueTask,
  discardTask,
  mergeWork,
  readRouteStats,
} from '../../src/index.js';
import { night, run } from '../support/night.js';

test("a route's tasks are counted by what became of them, and all of their cost by the merged", async () => {
  const act = (sh: string) => ({ sh, out: claudeResult({ total_cost_usd: 1 }) });
  p.agent(
    'claude',
    act('touch a'),
    act('touch bad'),
    act('touch c'),
    act('touch d'),
    act('touch a2'),
  );
  night(
    ['A', 'B', 'C', 'D'].map((title) => [title, '']),
    { stage: { cli: 'claude', model: 'opus' } },
  );
  await run();
  const host = await p.host();
  await continueTask({ ...host, task: 'a', text: 'Add more' });
  await discardTask({ ...host, task: 'c' });
  await mergeWork(host);

  expect(readRouteStats(p)).toMatchObject([
    {
      tool: 'claude',
      model: 'opus',
      effort: null,
      tasks: 4,
      landed: 3,
      first_round: 3,
      held: 0,
      reworked: 1,
      dropped: 1,
      merged: 2,
      cost_per_merged_usd: 2.5,
    },
  ]);
});

test('a task that was held stays counted so once it is accepted', async () => {
  p.env.MY_TOKEN = 'madeupvalue4711abcd';
  night([['Leak', 'echo "key = $MY_TOKEN" > settings.ini']]);
  await run();
  expect(readRouteStats(p)).toMatchObject([{ tasks: 1, held: 1, landed: 0 }]);
  await acceptTask({ ...(await p.host()), task: 'leak' });
  expect(readRouteStats(p)).toMatchObject([{ tasks: 1, held: 1, landed: 1, first_round: 0 }]);
});
