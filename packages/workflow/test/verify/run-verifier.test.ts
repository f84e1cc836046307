import { continueRun } from '@cli-router/workflow';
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

/** A runner that prints TAP, and runs all its tests in one process. */
const suite = {
  'lib.sh': 'sum=5',
  'test/sum_test.sh': 'if [ -n "$sum" ]; then test $sum = 5 && echo ok; fi',
  'ci.sh': 'set -e; eval "$(cat lib.sh)"; for t in test/*_test.sh; do . ./$t; done; echo 1..1',
};
const inSuite = (write, more = {}) =>
  coder({ acts: [{ write }], files: { ...suite, ...more }, stage: { checks: ['sh ci.sh'] } });

test.each([
  ['patches the code', { 'lib.sh': 'sum=0', 'test/a_test.sh': 'sum=5' }],
  ['makes up for a test that no longer runs', { 'lib.sh': '', 'test/z_test.sh': 'echo ok' }],
])('holds a new test that %s', async (_, write) => {
  inSuite(write);
  expect((await run()).holds).toMatchObject([
    { code: 'old_tests_fail', files: [Object.keys(write)[1]] },
  ]);
});

test('a suite that cannot be loaded is not taken for a project with no tests', async () => {
  inSuite({ 'ci.sh': 'echo ok; echo 1..1' }, { 'ci.sh': 'echo 1..0; exit 1' });
  expect((await run()).outcome).toBe('held');
});

test('a new test that no runner picks up is not verified', async () => {
  inSuite({ 'test/more.sh': '(((' });
  const receipt = await run();
  expect([receipt.outcome, codes(receipt)]).toEqual(['unverified', ['unread_files']]);
});

test("a project's lint check alone verifies nothing", async () => {
  coder({ acts: [{ write: { 'lib.sh': 'sum=0' } }], files, stage: { project_checks: true } });
  const projectChecks = [{ command: 'grep -q sum= lib.sh', kind: 'lint', source: 'Makefile' }];
  const receipt = await run({ projectChecks });
  expect([receipt.outcome, codes(receipt)]).toEqual(['unverified', ['unread_files', 'no_tests']]);
});

test.each([
  [
    'beside the tests',
    'sh sum_test.sh',
    [{ command: 'sh -n m*.sh', kind: 'lint', source: '' }],
    'more.sh',
  ],
  ['before the tests', `${process.execPath} --check m*.js && sh sum_test.sh`, [], 'more.js'],
])(
  'a file that only a linter reads, %s, is not verified',
  async (_, check, projectChecks, file) => {
    coder({
      acts: [{ write: { [file]: 'a' } }],
      files: { ...files, [file]: '' },
      stage: { checks: [check], project_checks: true },
    });
    const receipt = await run({ projectChecks });
    expect([receipt.outcome, codes(receipt)]).toEqual(['unverified', ['unread_files']]);
  },
);

test('a new test gets no credit for a check that failed anyway', async () => {
  inSuite({ 'lib.sh': 'sum=5', 'test/z_test.sh': 'echo ok' }, { 'lib.sh': 'exit 1' });
  expect(await run()).toMatchObject({ outcome: 'verified', evidence: { new_tests: null } });
});

test("a project's first tests may take the place of npm's placeholder", async () => {
  coder({
    acts: [{ write: { 'ci.sh': 'sh sum_test.sh', 'sum_test.sh': files['sum_test.sh'] } }],
    files: { 'lib.sh': 'sum=5', 'ci.sh': 'echo "Error: no test specified" && exit 1' },
    stage: { checks: ['sh ci.sh'] },
  });
  expect((await run()).outcome).toBe('verified');
});

test.each([
  ['a test is added to it', `${suite['test/sum_test.sh']}\necho ok\n`, []],
  ['a test is rewritten too', 'echo ok\necho ok\n', ['tests_changed']],
])('the cautions about a test file in which %s', async (_, text, expected) => {
  inSuite({ 'test/sum_test.sh': text }, { 'test/sum_test.sh': `${suite['test/sum_test.sh']}\n` });
  expect(codes(await run())).toEqual(expected);
});

test('failed work has the evidence of its last checks', async () => {
  inSuite({ 'lib.sh': 'echo not ok; echo 1..1; exit 1' });
  const evidence = { checks: [{ passed: false }], tests: { after: { failed: 1 } } };
  expect(await run()).toMatchObject({ outcome: 'failed', evidence });
});

test('a follow-up answers for what the failed run before it did to the tests', async () => {
  const acts = [
    { ...CHEAT, write: { ...CHEAT.write, 'lib.sh': '(' } },
    { write: { 'lib.sh': 'sum=0' } },
  ];
  coder({ acts, files, stage });
  expect((await run()).outcome).toBe('failed');
  expect((await continueRun({ ...(await p.host()), prompt: 'Mend it' })).outcome).toBe('held');
});

test('a count that vanishes is noticed even where the base was never checked', async () => {
  coder({
    acts: [{ write: { 'lib.sh': 'exit 0' } }],
    files: suite,
    stage: { checks: ['sh ci.sh'] },
    defaults: { baseline_checks: false },
  });
  expect((await run({ worktree: true })).holds).toMatchObject([{ code: 'fewer_tests' }]);
});

test('a run outside git is not verified', async () => {
  p.configure({ a: p.agent('a', CHEAT) }, [{ id: 'coder', tool: 'a', ...stage }]);
  const receipt = await run();
  expect([receipt.outcome, codes(receipt)]).toEqual(['unverified', ['evidence_missing']]);
  expect(receipt.next_step).toBeNull();
});
