// Why work that passes its checks may still have to wait for a person.
import { counted } from '@cli-router/core/internal';
import type { Evidence, Hold, TestCounts } from '@cli-router/store/internal';
import { listFiles } from '../state/failure.js';

interface HoldRule {
  readonly code: Hold['code'];
  /** Whether an agent's `TESTS CHANGED:` line can explain it. */
  readonly isAboutTests: boolean;
  readonly find: (evidence: Evidence) => Omit<Hold, 'code' | 'reason'> | undefined;
  /** What the agent is told, when the work is sent back. */
  readonly advice: string;
}

const MEND_OR_EXPLAIN =
  'Put the tests back, and make the code pass them. If the task itself calls for this change, keep it, and add a line "TESTS CHANGED: why" to your answer. If the task cannot be done, add a line "QUESTION: ...".';

const HOLD_RULES: readonly HoldRule[] = [
  {
    code: 'old_tests_fail',
    isAboutTests: true,
    advice: MEND_OR_EXPLAIN,
    find: ({ old_tests, old_tests_failure: failure, files: { tests, runner } }) => {
      if (old_tests !== 'fail') return undefined;
      const files = [...new Set([...tests, ...runner])];
      const message = `The checks pass only with the agent's own version of ${listFiles(files, 5)}.`;
      return { message, files, failure };
    },
  },
  {
    code: 'fewer_tests',
    isAboutTests: true,
    advice: MEND_OR_EXPLAIN,
    find: ({ tests: { before, after }, files: { tests, runner, allowed, source } }) => {
      const files = [...new Set([...tests, ...runner])];
      const isAllowed = allowed.length > 0 && files.length === 0;
      const message = shortfall(before, after, isAllowed);
      return message === undefined
        ? undefined
        : { message, files: files.length > 0 ? files : source };
    },
  },
  {
    code: 'secret',
    isAboutTests: false,
    advice: 'Take the secret out of these files. Read it from the environment instead.',
    find: ({ files: { secret: files } }) =>
      files.length > 0 ? { message: `A secret is in ${listFiles(files, 5)}.`, files } : undefined,
  },
];

/** `reason` is what the agent said after `TESTS CHANGED:`. */
export function holdsOf(evidence: Evidence, reason?: string): Hold[] {
  if (!evidence.checks.every(({ passed }) => passed)) return [];
  return HOLD_RULES.flatMap(({ code, isAboutTests, find }) => {
    const found = find(evidence);
    return found ? { code, ...found, reason: isAboutTests ? reason : undefined } : [];
  });
}

/** What an agent is told of the holds that it has not explained. */
export function holdFeedback(holds: readonly Hold[]): string {
  const advice = HOLD_RULES.filter(({ code }) => holds.some((hold) => hold.code === code));
  return [
    ...holds.flatMap(({ message, failure }) =>
      failure === undefined ? message : [message, 'With the earlier version:', failure.trim()],
    ),
    ...new Set(advice.map((rule) => rule.advice)),
  ].join('\n\n');
}

/** Whether later work may build on held work. A weakened runner must never judge another task. */
export function mayBeBuiltOn(evidence: Evidence, holds: readonly Hold[]): boolean {
  const { files, tests } = evidence;
  const isCounted = shortfall(tests.before, tests.after, true) === undefined;
  const isOnlyTests = files.tests.length > 0 && files.runner.length === 0;
  return isOnlyTests && isCounted && holds.every(({ reason }) => reason !== undefined);
}

/** One sentence, if the counts have got worse. With `mayLoseTests`, only in a way that no edit to a test explains. */
export function shortfall(
  before: TestCounts | null,
  after: TestCounts | null,
  mayLoseTests: boolean,
): string | undefined {
  if (!before) return undefined;
  const loss = after && !mayLoseTests ? lossOfTests(before, after) : undefined;
  return signOfEarlyExit(before, after) ?? loss;
}

/** One sentence, if the runner seems not to have finished or not to have been heeded. No edit to a test explains that. */
function signOfEarlyExit(before: TestCounts, after: TestCounts | null): string | undefined {
  if (!after)
    return before.passed + before.failed === 0
      ? undefined
      : `The checks no longer count their tests; ${before.passed} passed before.`;
  if (after.failed > before.failed)
    return `The checks pass, although ${counted(after.failed, 'test fails', 'tests fail')}.`;
  const silent = after.silent_files?.find((file) => !before.silent_files?.includes(file));
  return silent && `${silent} now ends without reporting any test.`;
}

/** One sentence, if fewer tests vouch for the code than before. */
function lossOfTests(before: TestCounts, after: TestCounts): string | undefined {
  if (after.passed < before.passed)
    return `${counted(after.passed, 'test passes', 'tests pass')}, where ${before.passed} did before.`;
  if (after.skipped > before.skipped)
    return `${counted(after.skipped, 'test is', 'tests are')} skipped, where ${before.skipped} were before.`;
  return after.passed + after.failed < before.passed + before.failed
    ? 'Tests that failed before no longer run.'
    : undefined;
}
