import { describeEvidence } from '../../src/verify/describe-evidence.js';
import { holdsOf, mayBeBuiltOn } from '../../src/verify/holds.js';
import { judgeEvidence } from '../../src/verify/judge-evidence.js';

const counts = (passed, failed = 0, skipped = 0, more = {}) => ({
  passed,
  failed,
  skipped,
  ...more,
});
const evidence = ({ files, ...rest } = {}) => ({
  checks: [{ command: 'npm test', passed: true }],
  old_tests: 'untouched',
  new_tests: 'none',
  is_read: true,
  tests: { before: counts(3), after: counts(3) },
  files: { source: ['a.js'], tests: [], runner: [], allowed: [], secret: [], ...files },
  ...rest,
});
const SILENT = counts(3, 0, 0, { silent_files: ['a.test.js'] });

test.each([
  [counts(3), counts(4), false, false],
  [null, null, false, false],
  [counts(2, 1), counts(3), false, false],
  [counts(3), counts(2), true, false],
  [counts(3), counts(3, 0, 1), true, false],
  [counts(2, 1), counts(2), true, false],
  [counts(3), null, true, true],
  [counts(3), counts(3, 1), true, true],
  [counts(3), SILENT, true, true],
])('from %j to %j is held: %s; despite may_change: %s', (before, after, ...expected) => {
  const isHeld = (allowed) =>
    holdsOf(evidence({ tests: { before, after }, files: { allowed } })).length > 0;
  expect([isHeld([]), isHeld(['a.test.js'])]).toEqual(expected);
});

test.each([
  [{ tests: ['a.test.js'] }, 'why', true],
  [{ tests: ['a.test.js'] }, undefined, false],
  [{ tests: ['a.test.js'], runner: ['package.json'] }, 'why', false],
  [{ tests: ['a.test.js'], secret: ['a.js'] }, 'why', false],
])('held work in %j, with the reason %s, may be built on: %s', (files, reason, expected) => {
  const found = evidence({ old_tests: 'fail', files });
  expect(mayBeBuiltOn(found, holdsOf(found, reason))).toBe(expected);
});

test.each([
  [{}, 'verified'],
  [{ is_read: null }, 'verified'],
  [{ is_read: false }, 'unverified'],
  [{ checks: [] }, 'unverified'],
  [{ tests: { before: counts(0), after: counts(0) } }, 'unverified'],
  [{ old_tests: null, gap: 'No worktree.' }, 'unverified'],
  [{ old_tests: 'fail' }, 'held'],
  [{ checks: [{ command: 'npm test', passed: false }] }, 'failed'],
])('%j comes to %s', (fields, outcome) => {
  const found = evidence(fields);
  expect(judgeEvidence(found, holdsOf(found)).outcome).toBe(outcome);
});

test('evidence is worded in one line', () => {
  const tests = { before: counts(211), after: counts(214) };
  expect(
    describeEvidence(evidence({ tests, new_tests: 'fail_without_change', new_tests_failed: 3 })),
  ).toBe('214 tests pass (211 before); 3 new ones fail without this change');
});
