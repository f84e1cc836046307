import { readLive, waitFor, type RunWork } from '@cli-router/background/internal';
import type { Receipt } from '@cli-router/workflow/internal';

export type Result = Record<string, unknown>;

export const STILL_RUNNING = 'It is still running. Call wait with this run_id.';

/** How a run ended; or, once `signal` aborts, what it is doing. */
export async function resultOf(run: RunWork, signal: AbortSignal): Promise<Result> {
  const receipt = await waitFor(run, { signal });
  if (receipt.status !== 'running') return endingOf(receipt);
  const doing = readLive(run)?.runs.flatMap(({ stages }) => stages) ?? [];
  return { run_id: run.id, status: 'running', doing, usage: receipt.usage, note: STILL_RUNNING };
}

function endingOf(receipt: Receipt): Result {
  const { run_id, status, outcome, answer, question, error, cautions, warnings } = receipt;
  // An earlier round's checks saw other code.
  const lastTries = new Map(receipt.stages.map((attempt) => [attempt.stage_id, attempt]));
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
    checks: [...lastTries.values()].flatMap(({ stage_id, checks = [] }) =>
      checks.map(({ description, passed, output }) => ({ stage_id, description, passed, output })),
    ),
    branch: receipt.branch,
    usage: receipt.usage,
    next_step: receipt.next_step,
  };
}
