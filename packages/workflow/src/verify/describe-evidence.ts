import { counted } from '@cli-router/core/internal';
import type { Evidence } from '@cli-router/store/internal';

/** One line, such as "214 tests pass (211 before); 3 new ones fail without this change". */
export function describeEvidence(evidence: Evidence): string {
  if (evidence.checks.some(({ passed }) => !passed)) return failureWords(evidence);
  return [
    checkWords(evidence),
    OLD_TEST_WORDS.get(evidence.old_tests),
    // A test that was only bent to the new code fails on the old code too, and proves nothing by it.
    evidence.old_tests !== 'fail' && newTestWords(evidence),
    evidence.is_read === false && 'no check reads the changed source',
    evidence.gap !== undefined && 'the rest could not be tried',
  ]
    .filter(Boolean)
    .join('; ');
}

const OLD_TEST_WORDS = new Map<Evidence['old_tests'], string>([
  ['pass', 'the old tests pass too'],
  ['fail', 'the old tests fail on this code'],
]);

function failureWords({ tests: { after } }: Evidence): string {
  if (!after?.failed) return 'a check fails';
  return `${counted(after.failed, 'test fails', 'tests fail')}, of ${after.failed + after.passed}`;
}

function checkWords({ checks, tests: { before, after } }: Evidence): string {
  if (checks.length === 0) return 'nothing was checked';
  if (!after) {
    const passing = counted(checks.length, 'check passes', 'checks pass');
    return before ? `${passing}, with no count of tests (${before.passed} before)` : passing;
  }
  const passing =
    after.passed === 0 ? 'no test ran' : counted(after.passed, 'test passes', 'tests pass');
  const change = before && before.passed !== after.passed ? ` (${before.passed} before)` : '';
  return `${passing}${change}${after.skipped > 0 ? `, ${after.skipped} skipped` : ''}`;
}

function newTestWords({ new_tests, new_tests_failed: failed }: Evidence): string | undefined {
  if (new_tests === 'pass_without_change') return 'the new ones pass without this change too';
  if (new_tests !== 'fail_without_change') return undefined;
  const subject = failed ? counted(failed, 'new one fails', 'new ones fail') : 'the new ones fail';
  return `${subject} without this change`;
}
