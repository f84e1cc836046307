import { waitFor, type RunWork, type Scope } from '@cli-router/background/internal';
import { readLive, recordOf, reportOnRun, runEnding } from '@cli-router/report/internal';

export type Result = Record<string, unknown>;

export const STILL_RUNNING = 'It is still running. Call wait with this run_id.';

/** How a run ended; or, once `signal` aborts, what it is doing. */
export async function resultOf(scope: Scope, run: RunWork, signal: AbortSignal): Promise<Result> {
  const receipt = await waitFor(run, { signal });
  const { run_id, status, outcome, answer, question, error, cautions, warnings, usage } = receipt;
  if (status === 'running') {
    const doing = readLive(run)?.runs.flatMap(({ stages }) => stages) ?? [];
    return { run_id, status, doing, usage, note: STILL_RUNNING };
  }
  const report = await reportOnRun(scope, recordOf(receipt), { brief: true });
  const ending = runEnding(report);
  const [advice] = ending.advice;
  return {
    run_id,
    status,
    outcome,
    answer,
    question,
    error,
    cautions,
    warnings,
    tool: receipt.stages.at(-1)?.tool ?? null,
    changed_files: receipt.changes?.files ?? null,
    checks: report.tasks.flatMap(({ checks }) => checks),
    evidence: ending.evidence ?? null,
    holds: receipt.holds,
    branch: report.branch,
    usage: report.usage,
    next_step: advice?.step ?? null,
    next_command: advice?.command ?? null,
  };
}
