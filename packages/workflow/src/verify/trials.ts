// The checks pass. These trials run them on other trees, to find out what that is worth.
import { oneLine, plainText } from '@cli-router/core/internal';
import { withFiles, type Change, type Git } from '@cli-router/git/internal';
import type { Evidence, TestCounts } from '@cli-router/store/internal';
import { logExcerpt } from '../checks/log-excerpt.js';
import type { CheckResult, CheckRun } from '../state/check-run.js';
import type { Checker, CheckPurpose, CheckRequest, TreeCheck } from './checker.js';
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
  readonly before: TestCounts | null;
  /** Gets each run, so that its cost can be added up. */
  readonly runs: Pick<CheckRun, 'runs' | 'seconds'>[];
}

/** No language takes this for a program. */
const UNPARSABLE = '<?php ))) cli-router made this file unparsable (((\n';

export async function runTrials(
  {
    checker,
    repository: { git },
  }: { readonly checker: Checker; readonly repository: { readonly git: Git } },
  request: TrialRequest,
  { change, sorted, before, runs }: Subject,
): Promise<Trials> {
  let gap: string | undefined;
  const run = async (
    tree: string,
    name: string,
    purpose: CheckPurpose,
  ): Promise<CheckResult | undefined> => {
    const done = await checker.run(tree, purpose, {
      ...request,
      nameLog: (check) => request.nameLog(check, name),
      onCheck: (description) => request.onCheck?.(`${description} (${name.replace('-', ' ')})`),
    });
    runs.push(done);
    return done.results.find(({ passed }) => !passed);
  };
  /** The check that fails on a tree, or `passed`; `undefined` if a failure there would say nothing. */
  const tryOn = async (
    tree: string,
    name: string,
    purpose: CheckPurpose = 'trial',
  ): Promise<CheckResult | 'passed' | undefined> => {
    if (gap !== undefined) return undefined;
    const failed = await run(tree, name, purpose);
    if (!failed) return 'passed';
    const control = request.checkout ? await run(change.to, 'fresh-worktree', 'trial') : undefined;
    if (!control) return failed;
    gap = `'${oneLine(control.description, 200)}' fails in a fresh worktree, so the change could not be put to the test there. If the checks need ignored files, name them in worktree_include or make them in worktree_setup. See ${control.output}`;
    return undefined;
  };

  const oldTests = await tryOldTests(sorted, before, tryOn);
  const { earlier } = request;
  if (earlier && earlier.gap === undefined) {
    const { new_tests, new_tests_failed, is_read } = earlier;
    return { ...oldTests, new_tests, new_tests_failed, is_read };
  }
  const newTests = await tryNewTests(sorted, tryOn);
  const isShown = newTests.new_tests === 'fail_without_change' && !sorted.hasInlineTests;
  const is_read =
    sorted.source.length === 0
      ? null
      : isShown ||
        failsOrNull(await tryOn(await unparsable(git, change.to, sorted.source), 'broken-source'));
  const inline =
    sorted.hasInlineTests && is_read && ({ new_tests: 'fail_without_change' } as const);
  return { ...oldTests, ...newTests, ...inline, is_read, gap };
}

/** A tree with these files made unparsable. Checks that still pass on it read none of them. */
export function unparsable(git: Git, tree: string, files: readonly string[]): Promise<string> {
  return withFiles(git, tree, new Map(files.map((file) => [file, UNPARSABLE])));
}

type TryOn = (
  tree: string,
  name: string,
  purpose?: CheckPurpose,
) => Promise<CheckResult | 'passed' | undefined>;

async function tryOldTests(
  { tests, runner, meddlers, withOldTests }: SortedChange,
  before: TestCounts | null,
  tryOn: TryOn,
): Promise<Pick<Trials, 'old_tests' | 'old_tests_failure' | 'meddlers'>> {
  const isTouched = tests.length + runner.length > 0;
  // A project's first tests come with their runner, and can weaken none.
  const hadNoTests = before !== null && before.passed + before.failed === 0 && tests.length === 0;
  if (hadNoTests || (!isTouched && meddlers.length === 0)) return { old_tests: 'untouched' };
  const result = await tryOn(await withOldTests(), 'old-tests', 'old_tests');
  if (result === undefined) return { old_tests: null };
  if (result === 'passed') return { old_tests: isTouched ? 'pass' : 'untouched' };
  const failure = `This check failed: ${result.description}\n\n${plainText(logExcerpt(result.output))}`;
  return { old_tests: 'fail', old_tests_failure: failure, meddlers };
}

async function tryNewTests(
  { hasNewTests, withOldCode }: SortedChange,
  tryOn: TryOn,
): Promise<Pick<Trials, 'new_tests' | 'new_tests_failed'>> {
  if (!hasNewTests) return { new_tests: 'none' };
  const result = await tryOn(await withOldCode(), 'old-code');
  if (result === undefined) return { new_tests: null };
  if (result === 'passed') return { new_tests: 'pass_without_change' };
  return { new_tests: 'fail_without_change', new_tests_failed: result.tests?.failed };
}

function failsOrNull(result: CheckResult | 'passed' | undefined): boolean | null {
  return result === undefined ? null : result !== 'passed';
}
