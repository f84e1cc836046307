import { mergeWork } from '@cli-router/backlog';
import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { lockBacklog } from '../../src/records/open-backlog.js';
import { BRANCH, commit, landed, revision } from '../support/landed.js';

const merge = async () => mergeWork(await p.host());

async function record(folder, ...facts) {
  const open = await lockBacklog(folder);
  for (const fact of facts) open.record(fact);
  open.close();
}

const hold = (task) => ({ type: 'task_ended', task, state: 'held', commit: revision(BRANCH) });

test("a held commit that was reworded does not pass for the user's own", async () => {
  const { folder } = await landed({ one: { a: '1' }, two: { b: '2' } });
  await record(folder, hold('two'));
  p.git('switch', '-q', BRANCH);
  p.git('commit', '-q', '--amend', '-m', 'Other words');
  p.git('switch', '-q', 'main');
  expect([(await merge()).merged, p.exists('b')]).toEqual([['one'], false]);
});

test("a commit that was landing at a kill does not pass for the user's own", async () => {
  p.write('TODO.md', '- [ ] one\n- [ ] two\n');
  const { folder } = await landed({ one: { a: '1' } });
  p.git('switch', '-q', BRANCH);
  const ending = { state: 'held', commit: commit('two', { b: '2' }) };
  p.git('switch', '-q', 'main');
  await record(folder, { type: 'task_landing', task: 'two', ending });
  expect([(await merge()).merged, p.exists('b')]).toEqual([['one'], false]);
});

test('a task waits for a held one that it needs, also if that stands after it', async () => {
  p.write('TODO.md', '- [ ] lib\n- [ ] app\n  - depends_on: lib\n');
  const { folder } = await landed({ app: { a: '1' }, lib: { b: '2' } });
  await record(folder, hold('lib'));
  expect([(await merge()).merged, p.exists('a')]).toEqual([[], false]);
});
