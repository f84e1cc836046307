import {
  resolvePath,
  sumUsage,
  type Config,
  type Place,
  type Usage,
} from '@cli-router/core/internal';
import { readMetrics, type SavedAttempt } from '@cli-router/store/internal';

export interface ToolStats extends Usage {
  readonly tool: string;
  readonly attempts: number;
  readonly successes: number;
  readonly success_rate: number;
  readonly failures: Readonly<Record<string, number>>;
  readonly median_seconds: number;
  /** Its attempts in races, and those of them that won. */
  readonly races: number;
  readonly wins: number;
}

/** Sums up `metrics.jsonl` by tool. An attempt that was skipped never ran, and does not count. */
export function readStats(config: Config, place: Place): { runs: number; tools: ToolStats[] } {
  const runs = readMetrics(resolvePath(config.defaults.log.dir, place));
  const byTool = new Map<string, SavedAttempt[]>();
  for (const attempt of runs.flat().filter(({ skipped }) => !skipped)) {
    const attempts = byTool.get(attempt.tool) ?? [];
    attempts.push(attempt);
    byTool.set(attempt.tool, attempts);
  }
  const tools = [...byTool].map(([tool, attempts]) => toolStats(tool, attempts));
  return { runs: runs.length, tools: tools.sort((a, b) => (a.tool < b.tool ? -1 : 1)) };
}

function toolStats(tool: string, attempts: readonly SavedAttempt[]): ToolStats {
  // One that was stopped because another won has neither failed nor succeeded.
  const judged = attempts.filter(({ race }) => race !== 'stopped');
  const failures = new Map<string, number>();
  for (const { failure_kind: kind } of judged)
    if (kind) failures.set(kind, (failures.get(kind) ?? 0) + 1);
  const successes = attempts.filter(({ failure_kind }) => !failure_kind).length;
  const seconds = attempts
    .map(({ duration_seconds = 0 }) => duration_seconds)
    .sort((a, b) => a - b);
  const middle = (seconds.length - 1) / 2;
  return {
    tool,
    attempts: attempts.length,
    successes,
    success_rate: successes / (judged.length || 1),
    failures: Object.fromEntries(failures),
    median_seconds: ((seconds[Math.floor(middle)] ?? 0) + (seconds[Math.ceil(middle)] ?? 0)) / 2,
    races: attempts.filter(({ race }) => race).length,
    wins: attempts.filter(({ race }) => race === 'won').length,
    ...sumUsage(attempts.map(({ usage }) => usage)),
  };
}
