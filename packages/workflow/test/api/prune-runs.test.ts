import { pruneRuns } from '@cli-router/workflow';
import { expect, test } from '@jest/globals';
import { lend } from '../fan-out.js';
import { p, resume, run } from '../run.js';

const prune = async (options = { keep: 0 }) => {
  const { config, ...place } = await p.host();
  return pruneRuns(config, place, options);
};
const held = () => p.git('for-each-ref', 'refs/cli-router').split('\n').length - 1;

test.each([{ keep: NaN }, { keep: null }, { keep: -1 }, { keep: '1' }, { olderThanSeconds: NaN }])(
  'the rule %p is refused',
  async (options) => {
    p.oneStage();
    await run();
    await expect(prune(options)).rejects.toThrow(/must be|needs/);
    expect(p.runs()).toHaveLength(1);
  },
);

test('a run holds the two ends of its change once it succeeds, and nothing once pruned', async () => {
  const acts = [{ write: { f: '1' }, exit: 7 }, { write: { f: '2' } }];
  p.oneStage({ acts, defaults: { track_changes: true } });
  p.commitAll();
  await run();
  await resume();
  expect(held()).toBe(2);
  expect([(await prune()).removed.length, held()]).toEqual([1, 0]);
});

test('a run is spared until its branch is merged', async () => {
  p.oneStage({ acts: [{ write: { f: '1' } }] });
  p.commitAll();
  const { branch, run_id } = await run({ worktree: true });
  expect((await prune()).kept).toEqual([
    { id: run_id, reason: `its branch ${branch} is not merged` },
  ]);
  p.git('merge', branch);
  expect((await prune()).removed).toEqual([run_id]);
});

test("a task's run is spared unless the caller knows that no backlog needs it", async () => {
  p.oneStage();
  p.commitAll();
  const { run_id } = await run(await lend('lent'));
  expect((await prune()).removed).toEqual([]);
  expect((await prune({ keep: 0, inUse: new Set([run_id]) })).removed).toEqual([]);
  expect((await prune({ keep: 0, inUse: new Set() })).removed).toEqual([run_id]);
});
