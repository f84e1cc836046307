import { expect, test } from '@jest/globals';
import { p } from '../../../../test/support/project.js';
import { causeIn, withCause, withoutJson } from '../../src/read/cause.js';

const NOISE = 'Error: a passing test logs this';

test.each([
  [
    'TAP',
    `# ${NOISE}\nok 1 - logs\nnot ok 2 - later # TODO\nnot ok 3 - adds\n  ---\n  duration_ms: 1\n  error: '1 == 2'\n  ...\nok 4 - more`,
  ],
  [
    'node:test',
    `${NOISE}\n✔ logs\n✖ failing tests:\ntest at a.test.js:3:1\n✖ adds (1ms)\n  AssertionError: 1 == 2`,
  ],
  [
    'jest',
    `FAIL a.test.js\n  ● Console\n    ${NOISE}\n  ● adds\n    1 == 2\nTest Suites: 1 failed`,
  ],
  ['vitest', `${NOISE}\n FAIL  a.test.js > adds\nAssertionError: 1 == 2\n⎯⎯[1/1]⎯`],
  ['mocha', `${NOISE}\n  1 passing\n  1 failing\n  1) adds:\n     AssertionError: 1 == 2`],
  [
    'pytest',
    `${NOISE}\n=== FAILURES ===\n____ test_adds ____\n${'    setup()\n'.repeat(30)}>   assert a == b\nE   assert 1 == 2\n=== 1 failed ===`,
  ],
  [
    'unittest',
    `${NOISE}\nFAIL: test_adds (a.T.test_adds)\n-----\nAssertionError: 1 == 2\nRan 2 tests`,
  ],
  [
    'cargo',
    `${NOISE}\n---- adds stdout ----\nthread 'adds' panicked at a.rs:1:1:\n1 == 2\nfailures:`,
  ],
  ['go', `${NOISE}\n--- FAIL: Test_adds (0.00s)\n    a_test.go:9: 1 == 2\nFAIL`],
  [
    'go -v',
    `${NOISE}\n=== RUN   Test_adds\n    a_test.go:9: 1 == 2\n--- FAIL: Test_adds (0.00s)\nFAIL`,
  ],
  ['rspec', `${NOISE}\nFailures:\n  1) adds\n     1 == 2\nFinished in 1s`],
  ['ctest', `${NOISE}\n2/2 Test #2: adds ....***Failed  0.01 sec\n1 == 2\n50% tests passed`],
  [
    'Maven',
    `${NOISE}\n[ERROR] a.T.adds -- Time elapsed: 0 s <<< FAILURE!\nAssertionError: 1 == 2\n[INFO] Results:`,
  ],
  ['Gradle', `${NOISE}\nT > adds() FAILED\n    AssertionError: 1 == 2\n2 tests completed`],
])("finds the test that failed in %s's format", (_, log) => {
  p.write('log', `${log}\n${'more\n'.repeat(20)}`);
  const cause = causeIn(p.path('log'));
  expect([/adds/.test(cause), /1 == 2/.test(cause), cause.includes(NOISE)]).toEqual([
    true,
    true,
    false,
  ]);
});

test("takes the first sign of a failure from output that is no runner's", () => {
  p.write('log', `${'compiling\n'.repeat(20)}a.c:1:1: error: no such name\n${'note\n'.repeat(20)}`);
  expect(causeIn(p.path('log'))).toMatch(/^a.c:1:1: error/);
});

test('keeps only the message of a JSON reply', () => {
  expect(withoutJson('API Error: 400 {"error":{"message":"No \\"x\\" here"}}')).toBe(
    'API Error: 400 No "x" here',
  );
});

test("a hold shows the old test that failed, or all of an output in no runner's format", () => {
  const shown = (failure) =>
    withCause({ code: 'old_tests_fail', message: '', files: [], failure }).failure;
  expect(shown('> node --test\nok 1 - logs\nnot ok 2 - adds\n  1 == 2\n1..2')).toBe(
    'not ok 2 - adds\n  1 == 2',
  );
  expect(shown('This check failed: ./test\n\nwrong')).toBe('This check failed: ./test\n\nwrong');
});

test("a path in the router's worktree is given from the top of the project", () => {
  const top = '/home/me/.cli-router/worktrees/app-f5b18a35.checks/todo/checks-1';
  p.write('log', `not ok 1 - adds\n  location: '${top}/test/a.js:5:1'\n  read /etc/app/a/b/c`);
  expect(causeIn(p.path('log'))).toBe(
    "not ok 1 - adds\n  location: 'test/a.js:5:1'\n  read /etc/app/a/b/c",
  );
});
