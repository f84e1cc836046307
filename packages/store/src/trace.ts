import {
  storing,
  type DroppedHint,
  type FailureKind,
  type RouteSource,
} from '@cli-router/core/internal';
import type { Artifacts, AttemptStart } from './attempt-record.js';
import { appendLine, readJsonLines } from './json-lines.js';
import { safeName, type RunFolder } from './run-folder.js';

interface Line {
  readonly time: string;
  readonly task_id: string;
  /** What was asked for. */
  readonly task: Readonly<Record<'cli' | 'model' | 'effort', string | null>>;
}

export interface SpawnLine extends Line {
  readonly event: 'spawn';
  readonly spawn: {
    readonly adapter: string;
    readonly model: string | null;
    readonly effort: string | null;
    readonly attempt: number;
    readonly source: RouteSource;
    readonly dropped: readonly DroppedHint[];
  };
  /** For a run with no journal, enough to write the record of an attempt that was killed. */
  readonly start: AttemptStart;
  readonly artifacts: Artifacts;
  readonly tree?: string | undefined;
}

export interface ExitLine extends Line {
  readonly event: 'exit';
  readonly exit: {
    readonly attempt: number;
    readonly exit_code: number;
    readonly failure_kind: FailureKind | null;
    readonly duration_seconds: number;
  };
}

export function appendTrace(folder: RunFolder, line: SpawnLine | ExitLine): void {
  const file = traceFile(folder, line.task_id);
  storing(file, () => appendLine(file, JSON.stringify(line)));
}

export function lastSpawn(folder: RunFolder, stageId: string): SpawnLine | undefined {
  const lines = readJsonLines(traceFile(folder, stageId)) as (SpawnLine | ExitLine)[];
  return lines
    .filter((line) => line.event === 'spawn')
    .findLast((line) => line.task_id === stageId);
}

function traceFile(folder: RunFolder, stageId: string): string {
  return folder.path('traces', `${safeName(stageId)}.jsonl`);
}
