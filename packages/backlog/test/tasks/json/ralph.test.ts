import { expect, test } from '@jest/globals';
import { brief, ticked } from '../../support/tasks.js';

const prd = (fields) => JSON.stringify({ userStories: [{ id: 'A', title: 'One', ...fields }] });

test.each([
  [{ status: 'completed' }, 'done'],
  [{ completed: true }, 'done'],
  [{ passes: false, status: 'blocked' }, 'on_hold'],
  [{ passes: false, status: 'done' }, 'open'],
])('a story with %j is %s', async (fields, status) => {
  expect(await brief(prd(fields))).toEqual([`A ${status}`]);
});

test('a story with a status and no `passes` is marked by its status', async () => {
  expect(await ticked(prd({ status: 'pending' }), 'A')).toBe(prd({ status: 'done' }));
});
