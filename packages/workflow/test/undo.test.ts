import { undoRun } from '@cli-router/workflow';
import { expect, test } from '@jest/globals';
import { p, resume, run } from './run.js';

const undo = async (id) => undoRun({ ...(await p.host()), id });

function coder(acts, defaults = { track_changes: true }) {
  p.oneStage({ acts, defaults });
  p.write('app', '1\n2\n3\n4\n5\n');
  p.commitAll();
}

test("keeps the user's earlier and later edits, and changes nothing while they clash", async () => {
  coder([{ sh: 'echo 6 >> app; echo new > made' }]);
  p.write('mine', 'before');
  await run();
  p.git('gc', '--quiet', '--prune=now');
  p.write('made', 'edited');
  expect(await p.json(['undo'])).toMatchObject({ exit_code: 5, clashes: ['made'], files: [] });
  p.write('made', 'new\n');
  p.write('app', '0\n1\n2\n3\n4\n5\n6\n');
  expect((await undo()).files).toEqual(['app', 'made']);
  expect([p.read('app'), p.read('mine'), p.exists('made')]).toEqual([
    '0\n1\n2\n3\n4\n5\n',
    'before',
    false,
  ]);
  p.write('made', 'new\n');
  expect([(await undo()).files, p.exists('made')]).toEqual([[], true]);
});

test('spares a file that only looks new, and puts an ignored plan back', async () => {
  p.write('.gitignore', '.env\nPLAN.md\n');
  coder([{ write: { '.gitignore': 'PLAN.md\n', 'PLAN.md': 'new plan' } }]);
  p.write('.env', 'secret');
  p.write('PLAN.md', 'old plan');
  await run();
  expect((await undo()).files).toContain('PLAN.md');
  expect([p.read('.env'), p.read('PLAN.md'), p.git('status', '--porcelain')]).toEqual([
    'secret',
    'old plan',
    '',
  ]);
});

test('ends a run that failed, whose finished stages would otherwise count as done', async () => {
  coder([{ write: { half: '' }, exit: 7 }]);
  await run();
  await undo();
  await expect(resume()).rejects.toThrow('it was undone');
});

test.each([
  ['is on the branch', { worktree: true }, undefined],
  ['were not tracked', {}, {}],
])("is refused if the run's changes %s", async (why, options, defaults) => {
  coder([{ write: { made: '' } }], defaults);
  await run(options);
  await expect(undo()).rejects.toThrow(why);
});
