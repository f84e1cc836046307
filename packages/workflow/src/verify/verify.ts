// Decides whether a change is good: runs its checks, and then finds out what their passing is worth.
import path from 'node:path';
import {
  changedPaths,
  treeOf,
  without,
  type Change,
  type Git,
  type Repository,
} from '@cli-router/git/internal';
import type { CommandResult, Evidence, TestCounts } from '@cli-router/store/internal';
import type { Secrets } from '../prepare/secrets.js';
import { isHookFile, isNamedAsTest } from '../project/file-kinds.js';
import type { CheckResult, CheckRun } from '../state/check-run.js';
import { secretsIn } from '../workspace/secrets.js';
import type { Workspace } from '../workspace/workspace.js';
import {
  commandsOf,
  isGreen,
  isLint,
  runChecks,
  type Checker,
  type CheckRequest,
  type TreeCheck,
} from './checker.js';
import { brokenGuard } from './guards.js';
import { findHooks, type PlannedCommit } from './hooks.js';
import { filesOf, sortChange, type SortedChange } from './sort-change.js';
import { countsIn } from './test-counts.js';
import { runTrials, type Trials } from './trials.js';

const UNTRACKED =
  'Git does not track the changes here, so nothing shows whether the tests were changed to make the checks pass.';

export interface Verifier {
  readonly repository: Repository;
  readonly checker: Checker;
  readonly secrets: Secrets;
}

export interface VerifyRequest extends Omit<CheckRequest, 'nameLog' | 'runsAll'> {
  /** A commit, snapshot or tree, as is `tree`. */
  readonly base: string;
  readonly tree: string;
  /** Reserves a name in `folder` for a check's output. `trial` is set for a run on other files than `tree`. */
  readonly nameLog: (check: TreeCheck, trial?: string) => string;
  /** Globs for the tests and runner files that the user has allowed to change. */
  readonly mayChange?: readonly string[] | undefined;
  /** Set if the change is to be committed, which the project's hooks then judge. */
  readonly commit?: PlannedCommit | undefined;
  /** The user's checkout, if the change is there and is to be checked there. Trials never are. */
  readonly checkout?: Workspace | undefined;
  /** How the checks went before any edit, if they ran in another place than a clean worktree. */
  readonly baseline?: readonly CommandResult[] | undefined;
  /** What was found of the same change on another base. Only what could hold it is tried again. */
  readonly earlier?: Evidence | undefined;
}

export interface Verification {
  readonly evidence: Evidence;
  /** The tree that the evidence is about. It differs from the one given if a check rewrote the change. */
  readonly tree: string;
  /** In order, up to the first that failed. */
  readonly results: readonly CheckResult[];
}

/**
 * Calls no model, and can be repeated at no cost: verdicts are recorded by tree.
 * @throws the signal's reason if it is cut short.
 */
export async function verify(verifier: Verifier, request: VerifyRequest): Promise<Verification> {
  const { git, prefix } = verifier.repository;
  const [from, given] = await Promise.all([treeOf(git, request.base), treeOf(git, request.tree)]);
  const { tree, results, runs } = await checkUntilSettled(verifier, { from, to: given }, request);
  const change = { from, to: tree };
  const commands = commandsOf(request.checks);
  const sorted = await sortChange(git, change, {
    commands,
    prefix,
    mayChange: request.mayChange ?? [],
  });

  const isPassing = isGreen({ results }) && commands.length > 0;
  const after = countsOf(results, request.checks, sorted.addedTests);
  const base = isPassing
    ? await resultsOnBase(verifier, from, request, { after, sorted })
    : undefined;
  if (base) runs.push(base);
  const onBase = base?.results ?? [];
  const counts = { before: countsIn(onBase), after };
  const bringsTests = sorted.tests.length === 0 && (sorted.hasNewTests || after !== null);
  const hadNoTests = bringsTests && (await lacksTests(git, from, onBase));
  const wasRed = !hadNoTests && onBase.some(({ passed }) => !passed);
  const subject = { change, sorted, counts, hadNoTests, wasRed, runs };
  const trials = isPassing
    ? await runTrials({ checker: verifier.checker, git }, request, subject)
    : untried(sorted);
  const found = await secretsIn(verifier.secrets, git, change);
  const secret = [...new Set(found.map(({ file }) => file))];
  const evidence = evidenceOf(
    { tree, results, runs, sorted, trials, secret, tests: counts },
    request.earlier,
  );
  return { evidence, tree, results };
}

/** Runs the checks in a folder that git does not track. Only their verdicts and counts can be known there. */
export async function verifyUntracked(
  secrets: Secrets,
  request: Omit<VerifyRequest, 'base' | 'tree'> & { readonly checkout: Workspace },
): Promise<Omit<Verification, 'tree'>> {
  const run = await runChecks(request.checkout, secrets, request);
  const { results } = run;
  const sorted = { source: [], tests: [], runner: [], allowed: [], judgingCode: [] };
  const before = countsIn(resultsAtBaseline(secrets, request));
  const tests = { before, after: countsOf(results, request.checks) };
  const gap = commandsOf(request.checks).length > 0 ? UNTRACKED : undefined;
  const trials = { old_tests: null, new_tests: null, is_read: null, gap };
  return {
    results,
    evidence: evidenceOf({ tree: null, results, runs: [run], sorted, trials, secret: [], tests }),
  };
}

type Cost = Pick<CheckRun, 'runs' | 'seconds'>;
type BaseResult = Pick<CheckResult, 'passed' | 'tests'>;

/** If a check or hook rewrites the change, as a formatter does, the result is the change, and is checked again. */
async function checkUntilSettled(
  verifier: Verifier,
  change: Change,
  request: VerifyRequest,
): Promise<{ tree: string; results: readonly CheckResult[]; runs: Cost[] }> {
  const { git } = verifier.repository;
  const runs: Cost[] = [];
  const checkOnce = async (
    tree: string,
  ): Promise<{ tree: string; results: CheckResult[]; rewritten: string }> => {
    const results: CheckResult[] = [];
    let rewritten = tree;
    for (const step of [applyGuards, runOwnChecks, runHooks]) {
      const run = await step(verifier, { from: change.from, to: tree }, request);
      if (!run) continue;
      runs.push(run);
      results.push(...run.results);
      if (run.left)
        rewritten = await withRewrites(git, { from: change.from, to: rewritten }, run.left);
      if (!isGreen(run)) break;
    }
    return { tree, results, rewritten };
  };
  const first = await checkOnce(change.to);
  // What is rewritten a second time, such as a time stamp, would never settle.
  return { ...(first.rewritten === first.tree ? first : await checkOnce(first.rewritten)), runs };
}

type StepResult = Omit<CheckRun, 'tree'> | undefined;

async function applyGuards(
  { repository, secrets }: Verifier,
  change: Change,
  { folder }: VerifyRequest,
): Promise<StepResult> {
  const broken = await brokenGuard(repository.git, change);
  if (!broken) return undefined;
  const problem = secrets.redact(broken.problem);
  const log = folder.name(['guard'], '.log');
  folder.write(log, `${problem}\n`);
  const result = { ...broken, problem, type: 'guard', key: '', passed: false, seconds: 0 };
  return { results: [{ ...result, output: folder.path(log) }], runs: 0, seconds: 0 };
}

async function runOwnChecks(
  { checker, secrets }: Verifier,
  { to }: Change,
  request: VerifyRequest,
): Promise<StepResult> {
  if (request.checks.length === 0) return undefined;
  return request.checkout
    ? runChecks(request.checkout, secrets, request)
    : checker.run(to, 'work', request);
}

async function runHooks(
  { repository, checker }: Verifier,
  change: Change,
  request: VerifyRequest,
): Promise<StepResult> {
  const { git } = repository;
  const checks =
    request.commit && change.from !== change.to ? await findHooks(repository, request.commit) : [];
  if (checks.length === 0) return undefined;
  const folders = checks.map(({ file }) => `${path.posix.dirname(file)}/`);
  const isHook = (file: string): boolean =>
    isHookFile(file) || folders.some((folder) => file.startsWith(folder));
  const withOldHooks = await without(git, change, (await changedPaths(git, change)).filter(isHook));
  return { ...(await checker.run(withOldHooks.to, 'work', { ...request, checks })), runs: 0 };
}

/** The change with what the checks made of its own files. Whatever else they wrote is no part of it. */
async function withRewrites(git: Git, change: Change, left: Change): Promise<string> {
  const [own, written] = await Promise.all([changedPaths(git, change), changedPaths(git, left)]);
  const rewritten = new Set(written);
  const files = own.filter((file) => rewritten.has(file));
  if (files.length === 0) return change.to;
  // Taking back the way from their tree to ours, in those files, gives ours with their version.
  return (await without(git, { from: await treeOf(git, left.to), to: change.to }, files)).to;
}

/** How the checks go on the base, in the same kind of place as the change was checked in. */
async function resultsOnBase(
  { checker, secrets }: Verifier,
  base: string,
  request: VerifyRequest,
  { after, sorted }: { readonly after: TestCounts | null; readonly sorted: SortedChange },
): Promise<(Cost & { readonly results: readonly BaseResult[] }) | undefined> {
  const atBaseline = resultsAtBaseline(secrets, request);
  if (request.checkout) return { results: atBaseline, runs: 0, seconds: 0 };
  const all = {
    ...request,
    runsAll: true,
    nameLog: (check: TreeCheck) => request.nameLog(check, 'base'),
  };
  // Where code that has changed prints no count, only the base can say whether one has vanished.
  const hasCode = sorted.source.length + sorted.tests.length + sorted.runner.length > 0;
  const mayHaveCounted = atBaseline.length > 0 ? countsIn(atBaseline) !== null : hasCode;
  const isWanted = after !== null || mayHaveCounted;
  return checker.known(base, all) ?? (isWanted ? checker.run(base, 'trial', all) : undefined);
}

/** Whether a runner failed on the base because there is no test. It also counts none if none can be loaded. */
async function lacksTests(
  git: Git,
  base: string,
  results: readonly BaseResult[],
): Promise<boolean> {
  const counts = countsIn(results);
  const foundNone =
    counts?.passed === 0 &&
    counts.failed === 0 &&
    results.some(({ passed, tests }) => tests && !passed);
  return foundNone && !(await filesOf(git, base)).some(isNamedAsTest);
}

function resultsAtBaseline(
  secrets: Secrets,
  { checks, baseline = [] }: Pick<VerifyRequest, 'checks' | 'baseline'>,
): CommandResult[] {
  const commands = commandsOf(checks).map((command) => secrets.redact(command));
  return baseline.filter(({ command }) => commands.includes(command));
}

function countsOf(
  results: readonly CheckResult[],
  checks: readonly TreeCheck[],
  addedTests: readonly string[] = [],
): TestCounts | null {
  const counts = countsIn(results);
  if (!counts) {
    const isOnlyLint =
      checks.some(isLint) && checks.filter(isLint).length === commandsOf(checks).length;
    return isOnlyLint ? { passed: 0, failed: 0, skipped: 0 } : null;
  }
  // A new test file that reports no tests is a plain script, and has lost none.
  const added = new Set(addedTests.map((file) => path.posix.basename(file)));
  const { silent_files: all = [], ...numbers } = counts;
  const silent_files = all.filter((name) => !added.has(name));
  return silent_files.length > 0 ? { ...numbers, silent_files } : numbers;
}

function untried({ tests, runner, hasNewTests }: SortedChange): Trials {
  return {
    old_tests: tests.length + runner.length === 0 ? 'untouched' : null,
    new_tests: hasNewTests ? null : 'none',
    is_read: null,
  };
}

interface Findings extends Pick<Evidence, 'tree' | 'tests'> {
  readonly results: readonly CheckResult[];
  readonly runs: readonly Cost[];
  readonly sorted: Pick<SortedChange, 'source' | 'tests' | 'runner' | 'allowed' | 'judgingCode'>;
  readonly trials: Trials;
  readonly secret: readonly string[];
}

function evidenceOf(
  { tree, results, runs, sorted, trials, secret, tests }: Findings,
  earlier?: Evidence,
): Evidence {
  const { meddlers = [], ...found } = trials;
  const { runner, allowed } = sorted;
  const isOnlyJudging = sorted.source.length === 0 && found.is_read === false;
  const source = isOnlyJudging ? sorted.judgingCode : sorted.source;
  const wasFlaky = (name: string): true | undefined =>
    earlier?.checks.find(({ command }) => command === name)?.flaky;
  return {
    tree,
    // A hook or a look at a file proves nothing by passing.
    checks: results
      .filter(({ type, passed }) => type === 'command' || !passed)
      .map(({ description, passed, flaky }) => ({
        command: description,
        passed,
        flaky: flaky ?? wasFlaky(description),
      })),
    tests,
    ...found,
    files: { source, tests: sorted.tests, runner: [...runner, ...meddlers], allowed, secret },
    check_runs: runs.reduce((sum, run) => sum + run.runs, earlier?.check_runs ?? 0),
    seconds: Number(runs.reduce((sum, run) => sum + run.seconds, earlier?.seconds ?? 0).toFixed(3)),
  };
}
