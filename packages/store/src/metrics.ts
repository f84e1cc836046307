import path from 'node:path';
import { sortedJson } from '@cli-router/core/internal';
import { appendLine, readJsonLines } from './json-lines.js';
import type { AttemptRecord, SavedAttempt } from './attempt-record.js';
import type { Manifest } from './records.js';

export interface RunMetrics {
  readonly run_id: string;
  readonly workflow: string | null;
  readonly started_at: string;
  readonly finished_at: string | null;
  readonly total_duration_seconds: number;
  readonly exit_code: number | null;
  readonly stage_count: number;
  readonly retry_count: number;
}

export function runMetrics(manifest: Manifest): RunMetrics {
  return {
    run_id: manifest.run_id,
    workflow: manifest.workflow,
    started_at: manifest.started_at,
    finished_at: manifest.finished_at,
    total_duration_seconds: manifest.duration_seconds,
    exit_code: manifest.exit_code,
    stage_count: manifest.stages.length,
    retry_count: manifest.stages.filter(({ attempt }) => attempt > 1).length,
  };
}

export function attemptMetrics(attempt: AttemptRecord): SavedAttempt {
  return {
    stage_id: attempt.stage_id,
    tool: attempt.tool,
    attempt: attempt.attempt,
    started_at: attempt.started_at,
    finished_at: attempt.finished_at,
    exit_code: attempt.exit_code,
    failure_kind: attempt.failure_kind,
    duration_seconds: attempt.duration_seconds,
    subprocess_seconds: attempt.subprocess_seconds,
    stdout_bytes: attempt.stdout_bytes,
    stderr_bytes: attempt.stderr_bytes,
  };
}

export function appendMetrics(logDir: string, manifest: Manifest): void {
  const stages = manifest.stages.map((attempt) => {
    const { round, model, usage, skipped, race } = attempt;
    return { ...attemptMetrics(attempt), round, model, usage, skipped, race };
  });
  const { status, usage } = manifest;
  appendLine(metricsFile(logDir), sortedJson({ ...runMetrics(manifest), status, usage, stages }));
}

/** The attempts of each run. A resumed run has a line for each stop, and the last holds them all. */
export function readMetrics(logDir: string): SavedAttempt[][] {
  const lines = readJsonLines(metricsFile(logDir)) as (RunMetrics & { stages?: SavedAttempt[] })[];
  const runs = new Map(lines.map((line) => [`${line.run_id} ${line.started_at}`, line.stages]));
  return [...runs.values()].filter((stages) => Array.isArray(stages));
}

function metricsFile(logDir: string): string {
  return path.join(logDir, 'metrics.jsonl');
}
