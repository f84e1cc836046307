// The verdicts of checks on one tree, as the journals of runs and of backlogs keep them.
import path from 'node:path';
import type { TestCounts } from '@cli-router/store/internal';

export interface CheckResult {
  /** A check's type; or `setup` or `guard`, which can reject a tree before any check has run. */
  readonly type: string;
  /** Tells the check apart from every other. */
  readonly key: string;
  readonly description: string;
  readonly passed: boolean;
  readonly problem?: string | undefined;
  /** The file that has its output. In a journal, the path is from the journal's folder. */
  readonly output: string;
  readonly seconds: number;
  readonly tests?: TestCounts | undefined;
  readonly flaky?: true | undefined;
}

export interface CheckRun {
  readonly tree: string;
  readonly results: readonly CheckResult[];
  /** The files before and after the checks, if those changed any. */
  readonly left?: { readonly from: string; readonly to: string } | undefined;
  /** How often the checks ran to reach these verdicts, and for how long in all. */
  readonly runs: number;
  readonly seconds: number;
}

/** The run as the journal in `dir` keeps it, so that the project can be moved. */
export function relativeTo(dir: string, run: CheckRun): CheckRun {
  return withOutputs(run, (file) => path.relative(dir, file));
}

export function resolvedFrom(dir: string, run: CheckRun): CheckRun {
  return withOutputs(run, (file) => path.resolve(dir, file));
}

function withOutputs(run: CheckRun, change: (file: string) => string): CheckRun {
  const results = run.results.map((result) => ({ ...result, output: change(result.output) }));
  return { ...run, results };
}
