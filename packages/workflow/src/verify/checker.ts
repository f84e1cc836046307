// Runs checks on a tree. This is the one place that does, for runs, races, landings and merges.
import { digest, Mutex, type Check } from '@cli-router/core/internal';
import { readExcerpt, type RunFolder, type TestCounts } from '@cli-router/store/internal';
import { describeCheck, inspect } from '../checks/inspect.js';
import type { Secrets } from '../prepare/secrets.js';
import { stopwatch } from '../records/stopwatch.js';
import type { CheckResult, CheckRun } from '../state/check-run.js';
import type { WorktreePool } from '../workspace/pool.js';
import { SetupError } from '../workspace/setup.js';
import { runShell, shellFailure, type Workspace } from '../workspace/workspace.js';
import { runHook, type HookCheck } from './hooks.js';
import { countTests } from './test-counts.js';

/** A check that looks at files, and not at an agent's answer. */
export type TreeCheck = Exclude<Check, { type: 'verdict' | 'changed' }> | HookCheck;

/** Where verdicts are kept: the journal of a run or of a backlog. */
export interface Ledger {
  /** The oldest first. */
  readonly runsOn: (tree: string) => readonly CheckRun[];
  readonly record: (run: CheckRun) => void;
  /** How the checks went before any work. A ledger that has this asks for failures to be tried again. */
  readonly baseline?: () => readonly Pick<CheckResult, 'description' | 'passed' | 'flaky'>[];
}

export interface CheckRequest {
  readonly checks: readonly TreeCheck[];
  readonly signal: AbortSignal;
  readonly folder: RunFolder;
  /** Reserves a name in `folder` for the output of a check. */
  readonly nameLog: (check: TreeCheck) => string;
  readonly onCheck?: ((description: string) => void) | undefined;
  /** Goes on after a check has failed. */
  readonly runsAll?: boolean;
  /** No change is in the tree, so what the checks put in the package cache may stay. */
  readonly isBaseline?: boolean;
}

/**
 * Why the checks run, which decides what a failure is worth.
 * - `baseline` and `work`: a failure stops somebody, so it is never taken from the ledger, and may be a flake.
 * - `old_tests`: likewise it may be a flake, but it is not looked into twice.
 * - `trial`: a failure is expected, and only has to be the tree's own.
 */
export type CheckPurpose = 'baseline' | 'work' | 'old_tests' | 'trial';

const PASSES_IN_A_ROW = 3;
/** How many more failures are put down to chance where the check is known to flake. */
const FLAKES_FORGIVEN = 2;
const COUNTED_BYTES = 32 * 1024 * 1024;

export class Checker {
  readonly #pool: WorktreePool;
  readonly #secrets: Secrets;
  readonly #ledger: Ledger;
  readonly #gate = new Mutex();
  readonly #running = new Set<Promise<unknown>>();
  #started = 0;

  constructor(pool: WorktreePool, secrets: Secrets, ledger: Ledger) {
    this.#pool = pool;
    this.#secrets = secrets;
    this.#ledger = ledger;
  }

  /** The latest verdicts on a tree, if there is one for each check that would run. */
  known(
    tree: string,
    { checks, runsAll }: Pick<CheckRequest, 'checks' | 'runsAll'>,
  ): CheckRun | undefined {
    const runs = this.#ledger.runsOn(tree);
    const all = runs.flatMap((run) => run.results);
    const results: CheckResult[] = [];
    for (const check of checks) {
      const key = keyOf(check, this.#secrets);
      const result = all.findLast((each) => each.key === key);
      if (!result) return undefined;
      results.push(result);
      if (!result.passed && !runsAll) break;
    }
    // Other checks and hooks have run on this tree too, and may have left it otherwise.
    const { left } =
      runs.findLast((run) => results.some((each) => run.results.includes(each))) ?? {};
    return { tree, results, left, runs: 0, seconds: 0 };
  }

  /**
   * Runs the checks in a worktree that no agent has written to, unless their verdicts are known.
   * @throws the signal's reason if it is cut short, since it has then said nothing of the tree.
   */
  async run(tree: string, purpose: CheckPurpose, request: CheckRequest): Promise<CheckRun> {
    const known = purpose === 'baseline' ? undefined : this.known(tree, request);
    if (known && (purpose !== 'work' || isGreen(known))) return known;
    const { run: first, wasAlone } = await this.#beside(() => this.#once(tree, request));
    const again = (): Promise<CheckRun> => this.#alone(() => this.#once(tree, request));
    let run = first;
    if (purpose !== 'trial') run = await this.#ruleOutFlakes(first, known, purpose, request, again);
    else if (!isGreen(first) && !wasAlone) {
      run = totalOf([first, await again()]);
      // Work may land on a pass that is recorded here, so one pass after a failure is not enough.
      if (isGreen(run)) run = await this.#ruleOutFlakes(run, first, purpose, request, again);
    }
    this.#ledger.record(run);
    return run;
  }

  /** Runs failed checks again until they have passed three times in a row, or failed for good. */
  async #ruleOutFlakes(
    first: CheckRun,
    earlier: CheckRun | undefined,
    purpose: CheckPurpose,
    { checks }: CheckRequest,
    again: () => Promise<CheckRun>,
  ): Promise<CheckRun> {
    if (!this.#ledger.baseline) return first;
    const baseline = purpose === 'baseline' ? [] : this.#ledger.baseline();
    const failuresIn = (run: CheckRun | undefined): string[] =>
      (run?.results ?? []).filter(({ passed }) => !passed).map(({ description }) => description);
    const red = baseline.filter(({ passed }) => !passed).map(({ description }) => description);
    const commands = checks.filter((check) => check.type === 'command' && !isLint(check));
    const described = commands.map((check) => describe(check, this.#secrets));
    const suspects = [...failuresIn(first), ...failuresIn(earlier)].filter(
      (name) => described.includes(name) && !red.includes(name),
    );
    if (suspects.length === 0) return first;

    const fails = (run: CheckRun): boolean =>
      suspects.some(
        (name) => !run.results.some((each) => each.description === name && each.passed),
      );
    const baseFlakes = baseline.some(
      ({ description, flaky }) => flaky && suspects.includes(description),
    );
    const runs = [first];
    for (let streak = fails(first) ? 0 : 1, failures = 1; streak < PASSES_IN_A_ROW;) {
      const run = await again();
      runs.push(run);
      streak = fails(run) ? 0 : streak + 1;
      if (streak > 0) continue;
      const flakes = baseFlakes || (purpose === 'baseline' && !runs.every(fails));
      if (failures++ > (flakes ? FLAKES_FORGIVEN : 0)) return totalOf(runs);
    }
    const last = totalOf(runs);
    const results = last.results.map((result) =>
      suspects.includes(result.description) ? { ...result, flaky: true as const } : result,
    );
    return { ...last, results };
  }

  async #once(tree: string, request: CheckRequest): Promise<CheckRun> {
    const elapsed = stopwatch();
    try {
      return await this.#pool.withClean(tree, request, async (worktree, start) => ({
        ...(await runChecks(worktree, this.#secrets, request, start)),
        tree,
        seconds: elapsed(),
      }));
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      const { command: description, message: problem, output } = error;
      const seconds = elapsed();
      const result = {
        type: 'setup',
        key: '',
        description,
        passed: false,
        problem,
        output,
        seconds,
      };
      return { tree, results: [result], runs: 1, seconds };
    }
  }

  /** Runs side by side with other checks, and says whether there were any. */
  async #beside(work: () => Promise<CheckRun>): Promise<{ run: CheckRun; wasAlone: boolean }> {
    const { task, place, wasFirst } = await this.#gate.run(() => {
      const wasFirst = this.#running.size === 0;
      const task: Promise<CheckRun> = work().finally(() => this.#running.delete(task));
      this.#running.add(task);
      return { task, place: ++this.#started, wasFirst };
    });
    return { run: await task, wasAlone: wasFirst && place === this.#started };
  }

  /** Checks that run at once may share a port or a database. */
  #alone(work: () => Promise<CheckRun>): Promise<CheckRun> {
    return this.#gate.run(async () => {
      await Promise.allSettled(this.#running);
      return work();
    });
  }
}

/**
 * Runs the checks in order on the files of a workspace, as they stand.
 * @param start Its snapshot, if one has just been taken.
 * @throws the signal's reason if it is cut short.
 */
export async function runChecks(
  workspace: Workspace,
  secrets: Secrets,
  request: CheckRequest,
  start?: string,
): Promise<Omit<CheckRun, 'tree'>> {
  const elapsed = stopwatch();
  const from = start ?? (await workspace.tree?.snapshot());
  const results: CheckResult[] = [];
  for (const check of request.checks) {
    const result = await runCheck(workspace, secrets, check, request);
    if (!result.passed) request.signal.throwIfAborted();
    results.push(result);
    if (!result.passed && !request.runsAll) break;
  }
  const to = await workspace.tree?.snapshot();
  const left = from !== undefined && to !== undefined && from !== to ? { from, to } : undefined;
  return { results, left, runs: 1, seconds: elapsed() };
}

export function commandsOf(checks: readonly TreeCheck[]): string[] {
  return checks.flatMap((check) => (check.type === 'command' ? check.command : []));
}

/** Whether it is a lint or a type check that the router found in the project. */
export function isLint(check: TreeCheck): boolean {
  return check.type === 'command' && check.isOptional === true;
}

export function isGreen({ results }: Pick<CheckRun, 'results'>): boolean {
  return results.every(({ passed }) => passed);
}

async function runCheck(
  workspace: Workspace,
  secrets: Secrets,
  check: TreeCheck,
  { folder, signal, nameLog, onCheck, isBaseline }: CheckRequest,
): Promise<CheckResult> {
  const description = describe(check, secrets);
  const output = nameLog(check);
  const elapsed = stopwatch();
  onCheck?.(description);
  let problem: string | undefined;
  let tests: TestCounts | undefined;
  if (check.type === 'command') {
    const { command: line, timeoutSeconds } = check;
    const request = { purpose: 'check', line, timeoutSeconds, signal, folder, output } as const;
    const failed = shellFailure(await runShell(workspace, { ...request, isBaseline }));
    problem = failed && `it ${failed}`;
    tests = countTests(readExcerpt(folder.path(output), -COUNTED_BYTES));
  } else if (check.type === 'hook') {
    const failed = shellFailure(
      await runHook(workspace, check, { folder, output, signal, isBaseline }),
    );
    problem = failed && `it ${failed}`;
  } else {
    problem = await inspect(check, workspace.place);
    folder.write(output, secrets.redact(`${problem ?? 'passed'}\n`));
  }
  return {
    type: check.type,
    key: keyOf(check, secrets),
    description,
    passed: problem === undefined,
    problem: problem && secrets.redact(problem),
    output: folder.path(output),
    seconds: elapsed(),
    tests,
  };
}

function describe(check: TreeCheck, secrets: Secrets): string {
  return secrets.redact(check.type === 'hook' ? `the ${check.name} hook` : describeCheck(check));
}

/** A hook's verdict also depends on the commit's parent and message. */
function keyOf(check: TreeCheck, secrets: Secrets): string {
  return digest(check.type === 'hook' ? JSON.stringify(check) : describe(check, secrets), 16);
}

/** The last of some runs on one tree, with the cost of them all. */
function totalOf(runs: readonly CheckRun[]): CheckRun {
  return runs.reduce((sum, run) => ({
    ...run,
    runs: sum.runs + run.runs,
    seconds: sum.seconds + run.seconds,
  }));
}
