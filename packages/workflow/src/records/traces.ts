import { appendTrace, type RunFolder, type SpawnLine } from '@cli-router/store/internal';
import type { RunEntry } from '../state/fold.js';
import { keyOf } from '../state/run-state.js';

/** Writes `traces/`: for each attempt that starts, the route asked for and the route taken. */
export function traceWriter(folder: RunFolder): (entry: RunEntry) => void {
  const asked = new Map<string, SpawnLine['task']>();
  return (entry) => {
    const { time } = entry;
    if (entry.type === 'attempt_started') {
      const { start, artifacts, asked: task } = entry;
      const { stage_id: task_id, tool: adapter, model, effort, attempt, source, dropped } = start;
      const spawn = { adapter, model, effort, attempt, source, dropped };
      asked.set(keyOf(start), task);
      appendTrace(folder, { event: 'spawn', time, task_id, task, spawn, start, artifacts });
    }
    if (entry.type === 'attempt_ended' && !entry.record.skipped) {
      const { record } = entry;
      const { stage_id: task_id, attempt, exit_code, failure_kind, duration_seconds } = record;
      const exit = { attempt, exit_code, failure_kind, duration_seconds };
      const task = asked.get(keyOf(record));
      if (task) appendTrace(folder, { event: 'exit', time, task_id, task, exit });
    }
  };
}
