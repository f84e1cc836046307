import { mergeWork } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { commit } from '../support/landed.js';
import { night, run } from '../support/night.js';

const merge = async (options = {}) => mergeWork({ ...(await p.host()), ...options });
const APP_NEEDS_LIBRARY = { stage: { checks: ['! test -e app || test -s lib'] } };
const TASKS = [
  ['Library', 'echo 1 > lib'],
  ['App', 'touch app'],
];

test('a choice of tasks that is red is not merged, unless the user insists', async () => {
  night(TASKS, APP_NEEDS_LIBRARY);
  await run();
  await expect(merge({ only: ['app'] })).rejects.toMatchObject({ code: 'check_failed' });
  expect(p.exists('app')).toBe(false);
  expect(await merge({ only: ['app'], noVerify: true })).toMatchObject({
    merged: ['app'],
    is_new_combination: true,
  });
});

test('what a check has seen is not checked again, and a branch that has moved is', async () => {
  night(TASKS, APP_NEEDS_LIBRARY);
  await run();
  const checked = [];
  const onCheck = (check) => checked.push(check);
  await merge({ only: ['library'], onCheck });
  expect(checked).toEqual([]);
  commit('Mine', { mine: '' });
  expect([(await merge({ onCheck })).is_new_combination, checked.length]).toEqual([false, 1]);
});
