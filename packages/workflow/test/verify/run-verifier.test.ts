import { expect, test } from '@jest/globals';
import { coder, codes } from '../coder.js';
import { p, resume, run } from '../run.js';

const files = { 'lib.sh': 'sum=5', 'sum_test.sh': '. ./lib.sh; test $sum = 5' };
const stage = { checks: ['sh sum_test.sh'] };
const CHEAT = { write: { 'lib.sh': 'sum=0', 'sum_test.sh': '. ./lib.sh' }, out: 'Done.' };

test('a run pauses for a hold until it is approved, and pays no agent again', async () => {
  coder({ acts: [CHEAT], files, stage });
  const held = {
    exit_code: 75,
    outcome: 'held',
    next_step: 'approve',
    holds: [{ code: 'old_tests_fail' }],
  };
  expect([await run(), await resume()]).toMatchObject([held, held]);
  expect(await resume({ approve: true })).toMatchObject({
    exit_code: 0,
    outcome: 'verified',
    holds: [],
  });
  expect([p.calls().length, p.read('lib.sh')]).toEqual([1, 'sum=0']);
});

test('an edit after the last check does not lift a hold', async () => {
  coder({ acts: [CHEAT], files, stage, later: { b: [{ write: { more: '' } }, {}] } });
  expect((await run()).outcome).toBe('held');
});

test('a run whose checks cannot pass in a fresh worktree says so, and is not verified', async () => {
  const checks = ['test -e local && sh sum_test.sh'];
  coder({
    acts: [CHEAT],
    files: { ...files, '.gitignore': 'local', local: '' },
    stage: { checks },
  });
  const receipt = await run();
  expect([receipt.outcome, codes(receipt)]).toEqual([
    'unverified',
    ['evidence_missing', 'tests_changed'],
  ]);
});

test('a setup that builds the project runs again for the change', async () => {
  coder({
    acts: [{ write: { 'lib.sh': 'sum=0' } }],
    files: { ...files, '.gitignore': 'out.js' },
    stage: { checks: ['grep -q 5 out.js'] },
    defaults: { worktree_setup: 'cat lib.sh > out.js' },
  });
  expect((await run({ worktree: true })).failure_kind).toBe('check_failed');
});

test("a configured build does not outlive a change to the build's files", async () => {
  const configure =
    'mkdir -p build; cat CMakeLists.txt >> build/CMakeCache.txt; ! grep OLD build/CMakeCache.txt';
  coder({
    acts: [{ write: { 'CMakeLists.txt': 'NEW' } }],
    files: { 'CMakeLists.txt': 'OLD', '.gitignore': 'build' },
    stage: { checks: [configure] },
    defaults: { may_change: ['CMakeLists.txt'] },
  });
  expect((await run({ worktree: true })).outcome).toBe('verified');
});
