import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { findRun } from '@cli-router/backlog/internal';
import {
  displayPath,
  formatDuration,
  formatUsage,
  oneLine,
  RouterError,
} from '@cli-router/core/internal';
import { readLive, stageLine } from '@cli-router/report/internal';
import {
  diffsOf,
  readRunAt,
  type RunDetails,
  type SavedAttempt,
} from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import { paint, printLines, streamOf } from '../output/print.js';
import { showsOutcome, usageText } from '../output/summary.js';

export async function show(context: Context): Promise<Outcome> {
  const run = await namedRun(context);
  const live = readLive({ kind: 'run', id: run.id, dir: run.dir });
  const running = live?.runs.flatMap(({ stages }) => stages) ?? [];
  const print = (): void => {
    const shown = showsOutcome(context, 'stdout') ? run : { ...run, outcome: null, cautions: [] };
    const cautions = shown.cautions.map(({ message }) => message);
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
      ...section('cautions', cautions),
      ...section('warnings', run.warnings),
      ...section('artifacts', run.files),
    ]);
  };
  const { id: run_id, dir: run_dir, workflow, outcome } = run;
  const status = run.status === 'unknown' ? null : run.status;
  return { receipt: { run_id, run_dir, workflow, status, outcome, run, running }, print };
}

/** The run that the operand names, or else the newest. */
async function namedRun(context: Context): Promise<RunDetails> {
  const scope = { ...context.place, config: await context.config() };
  return readRunAt(findRun(scope, context.operands[0]).dir);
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

const LABEL_LENGTH = 30;
const NOTE_LENGTH = 28;

/** One bar for each attempt, on a common scale. Time in which nothing ran is left out. */
function timelineLines(attempts: readonly SavedAttempt[], columns: number): string[] {
  const spans = closeGaps(
    attempts.map((attempt) => ({
      attempt,
      start: Date.parse(attempt.started_at ?? '') / 1000 || 0,
      seconds: attempt.duration_seconds ?? 0,
      label: oneLine(`${attempt.stage_id} (${attempt.tool})`, LABEL_LENGTH),
    })),
  );
  const total = Math.max(...spans.map(({ start, seconds }) => start + seconds), 0.001);
  const labelWidth = Math.max(...spans.map(({ label }) => label.length));
  const width = Math.max(Math.min(columns, 120) - labelWidth - NOTE_LENGTH - 4, 10);
  return spans.map(({ attempt: { failure_kind }, start, seconds, label }) => {
    const from = Math.min(Math.round((start / total) * width), width - 1);
    const length = Math.min(Math.max(Math.round((seconds / total) * width), 1), width - from);
    const bar = failure_kind
      ? paint('stdout', 'red', '░'.repeat(length))
      : paint('stdout', 'green', '█'.repeat(length));
    const note = oneLine(`${formatDuration(seconds)} ${failure_kind ?? ''}`, NOTE_LENGTH);
    return `  ${label.padEnd(labelWidth)} ${' '.repeat(from)}${bar}${' '.repeat(width - from - length)} ${note}`;
  });
}

/** A run that was resumed the next morning would otherwise be two dots and a night. */
function closeGaps<Span extends { start: number; seconds: number }>(
  spans: readonly Span[],
): Span[] {
  let idle = 0;
  let busyUntil = 0;
  return spans
    .toSorted((a, b) => a.start - b.start)
    .map((span) => {
      idle += Math.max(span.start - busyUntil, 0);
      busyUntil = Math.max(busyUntil, span.start + span.seconds);
      return { ...span, start: span.start - idle };
    });
}

export async function diff(context: Context): Promise<Outcome> {
  const run = await namedRun(context);
  const files = diffsOf(run);
  const isLive = run.status === 'running';
  if (isLive) {
    const note = `note: run ${run.id} is still running; an attempt's change is shown once it has ended.`;
    printLines([note], 'stderr');
  }
  if (files.length === 0 && !isLive) {
    throw new RouterError(
      'usage',
      `Run ${run.id} has no diff. Changes are saved with 'track_changes: true', in a git repository.`,
    );
  }
  const print = async (): Promise<void> => {
    for (const file of files) await printPatch(file);
  };
  return { receipt: { run_id: run.id, run_dir: run.dir, diffs: files, live: isLive }, print };
}

/** Byte for byte into a pipe, so that `git apply` can take it; as plain text for a terminal. */
async function printPatch(file: string): Promise<void> {
  const input = createReadStream(file);
  const stdout = streamOf('stdout');
  if (!stdout.isTTY) return pipeline(input, stdout, { end: false }).catch(() => undefined);
  for await (const line of createInterface({ input, crlfDelay: Infinity })) printLines([line]);
}
