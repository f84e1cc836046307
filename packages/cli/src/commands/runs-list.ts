import { formatDuration, oneLine } from '@cli-router/core/internal';
import { listRuns, type RunSummary } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { LIST_OPTIONS } from '../declarations/options.js';
import { printLines, streamOf, tableLines } from '../output/print.js';

export async function list(context: Context<typeof LIST_OPTIONS>): Promise<Outcome> {
  const runs = listRuns(await context.config(), context.place, context.options.limit);
  const print = (): void => {
    const { isTTY, columns } = streamOf('stdout');
    if (runs.length === 0) printLines(['No runs found.']);
    else printLines(tableLines(isTTY ? forPerson(runs, columns) : forProgram(runs)));
  };
  return { receipt: { runs }, print };
}

/** Scripts written for the Python release read these four columns. */
function forProgram(runs: readonly RunSummary[]): string[][] {
  return [
    ['id', 'workflow', 'exit', 'prompt'],
    ...runs.map((run) => [
      run.id,
      run.workflow ?? 'unknown',
      String(run.exit_code ?? run.status),
      run.prompt,
    ]),
  ];
}

function forPerson(runs: readonly RunSummary[], columns: number): string[][] {
  return [
    ['id', 'workflow', 'outcome', 'exit', 'time', 'prompt'],
    ...runs.map((run) => [
      run.id,
      oneLine(run.workflow ?? 'unknown', 12),
      run.status === 'interrupted' ? run.status : (run.outcome ?? run.status),
      String(run.exit_code ?? ''),
      run.duration_seconds === null ? '' : formatDuration(run.duration_seconds),
      oneLine(run.prompt, Math.max(columns - 62, 18)),
    ]),
  ];
}
