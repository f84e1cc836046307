import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { p, resume, run } from '../run.js';

async function reviewerWrites(act = {}, options = {}) {
  const acts = [{ write: { stray: 'x' }, out: 'fine', ...act }, { out: 'fine' }];
  p.oneStage({ acts, stage: { access: 'read-only' }, defaults: { track_changes: true } });
  p.commitAll();
  return run(options);
}

test.each([
  ['answered', {}],
  ['failed', { exit: 7 }],
])(
  'no resume succeeds on what a read-only stage that %s has changed, until it is gone',
  async (_, act) => {
    await reviewerWrites(act);
    expect(await resume()).toMatchObject({
      exit_code: 4,
      error: expect.stringContaining('stray'),
      next_step: 'undo_changes',
    });
    expect(p.calls()).toHaveLength(1);
    fs.rmSync(p.path('stray'));
    expect((await resume()).exit_code).toBe(0);
  },
);

test('the user may keep it', async () => {
  await reviewerWrites();
  expect([(await resume({ readOnlyChanges: 'keep' })).exit_code, p.exists('stray')]).toEqual([
    0,
    true,
  ]);
});

test('or have it taken back, on a branch too', async () => {
  const { branch } = await reviewerWrites({}, { worktree: true });
  expect((await resume()).exit_code).toBe(4);
  expect([
    (await resume({ readOnlyChanges: 'undo' })).exit_code,
    p.git('diff', 'main', branch),
  ]).toEqual([0, '']);
});
