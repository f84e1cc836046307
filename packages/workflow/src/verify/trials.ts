// The checks pass. These trials run them on other trees, to find out what that is worth.
import { oneLine, plainText } from '@cli-router/core/internal';
import { withFiles, type Change, type Git } from '@cli-router/git/internal';
import type { Evidence, TestCounts } from '@cli-router/store/internal';
import { logExcerpt } from '../checks/log-excerpt.js';
import type { CheckResult, CheckRun } from '../state/check-run.js';
import { isLint, type Checker, type CheckRequest, type TreeCheck } from './checker.js';
import { shortfall } from './holds.js';
import type { SortedChange } from './sort-change.js';
import { countsIn } from './test-counts.js';

export interface Trials extends Pick<
  Evidence,
  | 'old_tests'
  | 'old_tests_failure'
  | 'only_adds_tests'
  | 'new_tests'
  | 'new_tests_failed'
  | 'is_read'
  | 'gap'
> {
  /** New test files without which the old tests fail. */
  readonly meddlers?: readonly string[];
}

interface TrialRequest extends Omit<CheckRequest, 'nameLog'> {
  readonly nameLog: (check: TreeCheck, trial: string) => string;
  /** Set if the checks passed in the user's checkout, and have yet to be seen passing in a worktree. */
  readonly checkout?: unknown;
  readonly earlier?: Evidence | undefined;
}

interface Subject {
  readonly change: Change;
  readonly sorted: SortedChange;
  readonly counts: Evidence['tests'];
  /** The checks failed on the base, for want of any test. */
  readonly hadNoTests: boolean;
  /** They failed there for any other reason. */
  readonly wasRed: boolean;
  /** Gets each run, so that its cost can be added up. */
  readonly runs: Pick<CheckRun, 'runs' | 'seconds'>[];
}

interface Trial extends Pick<CheckRequest, 'runsAll'> {
  readonly tree: string;
  readonly name: 'base' | 'old-tests' | 'old-code' | 'broken-source' | 'fresh-worktree';
  /** The project's lint and type checks may well dislike a mixture of old and new, and are no tests. */
  readonly skipsLint?: boolean;
}

type Results = readonly CheckResult[];

/** `undefined` if a failure there would say nothing. */
type TryOn = (trial: Trial) => Promise<Results | undefined>;

/** No language takes this for a program. */
const UNPARSABLE = '<?php ))) cli-router made this file unparsable (((\n';
/** A test script may begin with a linter. These pass the usual ones, and fail only where they are loaded. */
const UNLOADABLE: readonly (readonly [name: RegExp, text: string])[] = [
  [
    /(?<!\.d)\.[cm]?[jt]sx?$/,
    "/* eslint-disable */\n// prettier-ignore\n{ debugger; throw new SyntaxError('cli-router broke this file') }\n",
  ],
  [
    /\.py$/,
    '# flake8: noqa\n# pylint: skip-file\nraise SyntaxError("cli-router broke this file")\n',
  ],
];
/** Nothing but a type check can read such a file. */
const DECLARATIONS = /\.d\.[cm]?ts$/;
/** How jest, vitest, nyc, c8, node:test and pytest-cov say that too little of the code was run. */
const LOW_COVERAGE = /coverage.*\b(?:threshold|not (?:reached|met))|Coverage failure/i;

export async function runTrials(
  { checker, git }: { readonly checker: Checker; readonly git: Git },
  request: TrialRequest,
  subject: Subject,
): Promise<Trials> {
  const { change, sorted, counts, runs } = subject;
  let gap: string | undefined;
  const resultsIn = async ({ tree, name, skipsLint, runsAll }: Trial): Promise<Results> => {
    const run = await checker.run(tree, name === 'old-tests' ? 'old_tests' : 'trial', {
      ...request,
      checks: request.checks.filter((check) => !(skipsLint && isLint(check))),
      runsAll: runsAll ?? false,
      nameLog: (check) => request.nameLog(check, name),
      onCheck: (description) => request.onCheck?.(`${description} (${name.replace('-', ' ')})`),
    });
    runs.push(run);
    return run.results;
  };
  const tryOn: TryOn = async (trial) => {
    if (gap !== undefined) return undefined;
    const results = await resultsIn(trial);
    const needsControl = results.some(hasFailed) && request.checkout !== undefined;
    const controls = needsControl
      ? await resultsIn({ tree: change.to, name: 'fresh-worktree' })
      : [];
    const control = controls.find(hasFailed);
    if (!control) return results;
    gap = `'${oneLine(control.description, 200)}' fails in a fresh worktree, so the change could not be put to the test there. If the checks need ignored files, name them in worktree_include or make them in worktree_setup. See ${control.output}`;
    return undefined;
  };
  const areRead = async (files: readonly string[]): Promise<boolean | null> => {
    const tree = await withBroken(git, await sorted.withAllSource(), files);
    const skipsLint = !files.every((file) => DECLARATIONS.test(file));
    return (await tryOn({ tree, name: 'broken-source', skipsLint }))?.some(hasFailed) ?? null;
  };

  const oldTests = await tryOldTests(subject, tryOn);
  const { earlier } = request;
  if (earlier && earlier.gap === undefined && earlier.checks.every(({ passed }) => passed)) {
    const { new_tests, new_tests_failed, is_read } = earlier;
    return { ...oldTests, new_tests, new_tests_failed, is_read };
  }
  const newTests = await tryNewTests(subject, tryOn);
  const { source, judgingCode, hasInlineTests } = sorted;
  if (source.length === 0) {
    // A test that no runner picks up may be broken in any way.
    const isUnread =
      judgingCode.length > 0 && !passesMore(counts) && (await areRead(judgingCode)) === false;
    return { ...oldTests, ...newTests, is_read: isUnread ? false : null, gap };
  }
  const isShown = newTests.new_tests === 'fail_without_change' && !hasInlineTests;
  const is_read = isShown || (await areRead(source));
  const inline = hasInlineTests && is_read && ({ new_tests: 'fail_without_change' } as const);
  return { ...oldTests, ...newTests, ...inline, is_read, gap };
}

/** A tree in which these files cannot be loaded. Checks that still pass on it read none of them. */
export function withBroken(git: Git, tree: string, files: readonly string[]): Promise<string> {
  const textOf = (file: string): string =>
    UNLOADABLE.find(([name]) => name.test(file))?.[1] ?? UNPARSABLE;
  return withFiles(git, tree, new Map(files.map((file) => [file, textOf(file)])));
}

async function tryOldTests(
  subject: Subject,
  tryOn: TryOn,
): Promise<Pick<Trials, 'old_tests' | 'old_tests_failure' | 'only_adds_tests' | 'meddlers'>> {
  const { tests, runner, keepsTestLines, withNewTests, withOldTests } = subject.sorted;
  const isTouched = tests.length + runner.length > 0;
  // A project's first tests come with their runner, and can weaken none.
  if (subject.hadNoTests || (!isTouched && withNewTests.length === 0))
    return { old_tests: 'untouched' };
  for (const tree of (await withOldTests()).filter((each) => each !== subject.change.to)) {
    const results = await tryOn({ tree, name: 'old-tests', runsAll: true, skipsLint: !isTouched });
    if (!results) return { old_tests: null };
    const failed = results
      .filter(hasFailed)
      .find((result) => runner.length > 0 || !failsOnlyForCoverage(result));
    const failure = failed
      ? `This check failed: ${failed.description}\n\n${plainText(logExcerpt(failed.output))}`
      : await missingTests(subject, results, tryOn);
    if (failure === undefined) continue;
    return {
      old_tests: 'fail',
      old_tests_failure: failure,
      meddlers: isTouched ? [] : withNewTests,
    };
  }
  const isOnlyMore = tests.length > 0 && keepsTestLines && passesMore(subject.counts);
  return { old_tests: isTouched ? 'pass' : 'untouched', only_adds_tests: isOnlyMore || undefined };
}

/** New tests can make up the count for old ones that no longer run. Without them, that shows. */
async function missingTests(
  { change, sorted, counts }: Subject,
  results: Results,
  tryOn: TryOn,
): Promise<string | undefined> {
  const against = (before: TestCounts | null): string | undefined =>
    shortfall(before, countsIn(results), sorted.allowed.length > 0);
  if (against(counts.before) === undefined) return undefined;
  // The earlier count may be of the user's checkout, where more tests can run.
  return against(countsIn((await tryOn({ tree: change.from, name: 'base', runsAll: true })) ?? []));
}

/** The old tests cannot be expected to cover new code. */
function failsOnlyForCoverage({ tests, output }: CheckResult): boolean {
  return tests?.failed === 0 && tests.passed > 0 && LOW_COVERAGE.test(logExcerpt(output));
}

async function tryNewTests(
  { sorted: { hasNewTests, withOldCode }, counts, wasRed }: Subject,
  tryOn: TryOn,
): Promise<Pick<Trials, 'new_tests' | 'new_tests_failed'>> {
  if (!hasNewTests) return { new_tests: 'none' };
  const results = await tryOn({ tree: await withOldCode(), name: 'old-code', skipsLint: true });
  const failed = results?.find(hasFailed);
  if (!results || failed?.type === 'setup') return { new_tests: null };
  if (!failed) return { new_tests: 'pass_without_change' };
  const more = failed.tests && failed.tests.failed - (wasRed ? (counts.before?.failed ?? 0) : 0);
  // Checks that failed anyway say something of the new tests only if more tests fail now.
  if (wasRed && (more ?? 0) <= 0) return { new_tests: null };
  return { new_tests: 'fail_without_change', new_tests_failed: more };
}

function passesMore({ before, after }: Evidence['tests']): boolean {
  return before !== null && after !== null && after.passed > before.passed;
}

function hasFailed({ passed }: CheckResult): boolean {
  return !passed;
}
