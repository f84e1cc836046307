import { findRun } from '@cli-router/backlog/internal';
import { displayPath, formatUsage, oneLine } from '@cli-router/core/internal';
import { readLive, stageLine } from '@cli-router/report/internal';
import { readRunAt, type RunDetails, type SavedAttempt } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import { printLines, streamOf } from '../output/print.js';
import { usageText } from '../output/run-lines.js';
import { showsOutcome } from '../output/summary.js';
import { timelineLines } from '../output/timeline.js';

export async function show(context: Context): Promise<Outcome> {
  const run = readRunAt(
    findRun({ ...context.place, config: await context.config() }, context.operands[0]).dir,
  );
  const live = readLive({ kind: 'run', id: run.id, dir: run.dir });
  const running = live?.runs.flatMap(({ stages }) => stages) ?? [];
  const print = (): void => {
    const shown = showsOutcome(context, 'stdout') ? run : { ...run, outcome: null, cautions: [] };
    const stdout = streamOf('stdout');
    printLines([
      ...fieldLines(shown, context.here.cwd),
      ...section('stages', run.attempts.map(attemptLine)),
      ...section('running', running.map(stageLine)),
    ]);
    if (stdout.isTTY && run.attempts.length > 0) {
      stdout.write(['timeline:', ...timelineLines(run.attempts, stdout.columns), ''].join('\n'));
    }
    printLines([
      ...section(
        'cautions',
        shown.cautions.map(({ message }) => message),
      ),
      ...section('warnings', run.warnings),
      ...section('artifacts', run.files),
    ]);
  };
  const status = run.status === 'unknown' ? null : run.status;
  return {
    receipt: {
      run_id: run.id,
      run_dir: run.dir,
      workflow: run.workflow,
      status,
      outcome: run.outcome,
      run,
      running,
    },
    print,
  };
}

function fieldLines(run: RunDetails, cwd: string): string[] {
  const fields = {
    id: run.id,
    run_dir: displayPath(run.dir, cwd),
    status: run.status,
    outcome: run.outcome,
    parent_run_id: run.parent_run_id,
    workflow: run.workflow ?? 'unknown',
    exit_code: run.exit_code ?? (run.status === 'running' ? null : 'unknown'),
    prompt: oneLine(run.prompt, 500),
    plan_path: run.plan_path,
    branch: run.branch,
    started_at: run.started_at,
    finished_at: run.finished_at,
    duration_seconds: run.status === 'running' ? null : run.duration_seconds,
    usage: usageText(run),
    question: oneLine(run.question ?? '', 1000),
    error: oneLine(run.error ?? '', 1000),
  };
  return Object.entries(fields).flatMap(([name, value]) =>
    value === null || value === '' ? [] : `${name}: ${value}`,
  );
}

function attemptLine(attempt: SavedAttempt): string {
  const { failure_kind, duration_seconds, round = 1, skipped, changes, usage } = attempt;
  const parts = [
    `tool ${attempt.tool}`,
    `exit ${attempt.exit_code ?? 'unknown'}`,
    failure_kind && `failure ${failure_kind}`,
    duration_seconds !== undefined && `duration ${duration_seconds.toFixed(3)}s`,
    round > 1 && `round ${round}`,
    skipped && 'not started',
    attempt.race && `race ${attempt.race}`,
    changes?.files.length &&
      `${changes.files.length} changed (+${changes.insertions} -${changes.deletions})`,
    usage && formatUsage(usage),
  ];
  return `${attempt.stage_id}: ${parts.filter(Boolean).join(', ')}`;
}

function section(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${title}:`, ...items.map((item) => `  - ${item}`)] : [];
}
