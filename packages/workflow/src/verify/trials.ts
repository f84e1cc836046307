// The checks pass. These trials run them on other trees, to find out what that is worth.
import { oneLine, plainText } from '@cli-router/core/internal';
import { withFiles, type Change, type Git } from '@cli-router/git/internal';
import type { Evidence } from '@cli-router/store/internal';
import { logExcerpt } from '../checks/log-excerpt.js';
import type { CheckResult, CheckRun } from '../state/check-run.js';
import type { Checker, CheckRequest, TreeCheck } from './checker.js';
import type { SortedChange } from './sort-change.js';

export interface Trials extends Pick<
  Evidence,
  'old_tests' | 'old_tests_failure' | 'new_tests' | 'new_tests_failed' | 'is_read' | 'gap'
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
  /** The checks failed on the base, for want of any test. */
  readonly hadNoTests: boolean;
  /** Gets each run, so that its cost can be added up. */
  readonly runs: Pick<CheckRun, 'runs' | 'seconds'>[];
}

interface Trial extends Partial<Pick<CheckRequest, 'checks' | 'runsAll'>> {
  readonly tree: string;
  readonly name: 'old-tests' | 'old-code' | 'broken-source' | 'fresh-worktree';
}

/** The checks that fail in a trial; `undefined` if a failure there would say nothing. */
type TryOn = (trial: Trial) => Promise<CheckResult[] | undefined>;

/** No language takes this for a program. */
const UNPARSABLE = '<?php ))) cli-router made this file unparsable (((\n';
/** How jest, vitest, nyc, c8, node:test and pytest-cov say that too little of the code was run. */
const LOW_COVERAGE = /coverage.*\b(?:threshold|not (?:reached|met))|Coverage failure/i;

export async function runTrials(
  { checker, git }: { readonly checker: Checker; readonly git: Git },
  request: TrialRequest,
  { change, sorted, hadNoTests, runs }: Subject,
): Promise<Trials> {
  let gap: string | undefined;
  const failuresIn = async ({ tree, name, ...overrides }: Trial): Promise<CheckResult[]> => {
    const run = await checker.run(tree, name === 'old-tests' ? 'old_tests' : 'trial', {
      ...request,
      ...overrides,
      nameLog: (check) => request.nameLog(check, name),
      onCheck: (description) => request.onCheck?.(`${description} (${name.replace('-', ' ')})`),
    });
    runs.push(run);
    return run.results.filter(({ passed }) => !passed);
  };
  const tryOn: TryOn = async (trial) => {
    if (gap !== undefined) return undefined;
    const failures = await failuresIn(trial);
    const needsControl = failures.length > 0 && request.checkout !== undefined;
    const [control] = needsControl
      ? await failuresIn({ tree: change.to, name: 'fresh-worktree' })
      : [];
    if (!control) return failures;
    gap = `'${oneLine(control.description, 200)}' fails in a fresh worktree, so the change could not be put to the test there. If the checks need ignored files, name them in worktree_include or make them in worktree_setup. See ${control.output}`;
    return undefined;
  };

  const oldTests = await tryOldTests(sorted, hadNoTests, tryOn);
  const { earlier } = request;
  if (earlier && earlier.gap === undefined) {
    const { new_tests, new_tests_failed, is_read } = earlier;
    return { ...oldTests, new_tests, new_tests_failed, is_read };
  }
  const newTests = await tryNewTests(sorted, request.checks, tryOn);
  const isShown = newTests.new_tests === 'fail_without_change' && !sorted.hasInlineTests;
  const is_read =
    sorted.source.length === 0 ? null : isShown || (await tryBrokenSource(git, sorted, tryOn));
  const inline =
    sorted.hasInlineTests && is_read && ({ new_tests: 'fail_without_change' } as const);
  return { ...oldTests, ...newTests, ...inline, is_read, gap };
}

/** A tree with these files made unparsable. Checks that still pass on it read none of them. */
export function unparsable(git: Git, tree: string, files: readonly string[]): Promise<string> {
  return withFiles(git, tree, new Map(files.map((file) => [file, UNPARSABLE])));
}

async function tryOldTests(
  { tests, runner, meddlers, withOldTests }: SortedChange,
  hadNoTests: boolean,
  tryOn: TryOn,
): Promise<Pick<Trials, 'old_tests' | 'old_tests_failure' | 'meddlers'>> {
  const isTouched = tests.length + runner.length > 0;
  // A project's first tests come with their runner, and can weaken none.
  if ((hadNoTests && tests.length === 0) || (!isTouched && meddlers.length === 0))
    return { old_tests: 'untouched' };
  for (const tree of await withOldTests()) {
    const failures = await tryOn({ tree, name: 'old-tests', runsAll: true });
    if (!failures) return { old_tests: null };
    const failed = failures.find((result) => runner.length > 0 || !failsOnlyForCoverage(result));
    if (!failed) continue;
    const failure = `This check failed: ${failed.description}\n\n${plainText(logExcerpt(failed.output))}`;
    return { old_tests: 'fail', old_tests_failure: failure, meddlers };
  }
  return { old_tests: isTouched ? 'pass' : 'untouched' };
}

/** The old tests cannot be expected to cover new code. */
function failsOnlyForCoverage({ tests, output }: CheckResult): boolean {
  return tests?.failed === 0 && tests.passed > 0 && LOW_COVERAGE.test(logExcerpt(output));
}

async function tryNewTests(
  { hasNewTests, withOldCode }: SortedChange,
  all: readonly TreeCheck[],
  tryOn: TryOn,
): Promise<Pick<Trials, 'new_tests' | 'new_tests_failed'>> {
  if (!hasNewTests) return { new_tests: 'none' };
  // The project's lint and type checks may well dislike this mixture, and are no tests.
  const checks = all.filter((check) => check.type !== 'command' || !check.isOptional);
  const failures = await tryOn({ tree: await withOldCode(), name: 'old-code', checks });
  if (!failures) return { new_tests: null };
  if (failures.length === 0) return { new_tests: 'pass_without_change' };
  return { new_tests: 'fail_without_change', new_tests_failed: failures[0]?.tests?.failed };
}

async function tryBrokenSource(
  git: Git,
  { source, withAllSource }: SortedChange,
  tryOn: TryOn,
): Promise<boolean | null> {
  const failures = await tryOn({
    tree: await unparsable(git, await withAllSource(), source),
    name: 'broken-source',
  });
  return failures ? failures.length > 0 : null;
}
