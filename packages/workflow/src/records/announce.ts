import { displayPath, resolvePath } from '@cli-router/core/internal';
import {
  appendMetrics,
  appendTrace,
  runMetrics,
  writeLog,
  type LogFields,
  type RunFolder,
  type SpawnLine,
} from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import { eventOf, type RunEvent } from '../state/events.js';
import type { RunEntry } from '../state/fold.js';
import { manifestOf } from '../state/manifest.js';
import { keyOf, type RunState } from '../state/run-state.js';
import { quietly } from './quietly.js';
import type { JournalListener } from './run-journal.js';

/** Passes each entry on to the traces, the log, the metrics and the caller. `onFault` gets what the caller throws. */
export function announcer(
  host: Host,
  folder: RunFolder,
  onFault: (error: unknown) => void,
): JournalListener {
  const trace = traceWriter(folder);
  const { log: given } = host.config.defaults;
  const log = { ...given, dir: resolvePath(given.dir, host) };
  return (entry, state) => {
    const { run_id } = state;
    const warnings = warningsIn(entry);
    const event = eventOf(entry, state, folder.dir);
    quietly(() => trace(entry));
    for (const message of warnings)
      quietly(() => writeLog(log, 'WARNING', 'warning', { run_id, message }));
    if (entry.type === 'run_stopped') quietly(() => appendMetrics(log.dir, manifestOf(state)));
    if (event)
      quietly(() =>
        writeLog(log, 'INFO', event.event, { run_id, ...fieldsOf(event, state, host.cwd) }),
      );
    try {
      for (const message of warnings) host.onWarning?.(message);
      if (event) host.onEvent?.(event);
    } catch (error) {
      onFault(error);
    }
  };
}

export function warningsIn(entry: RunEntry): readonly string[] {
  if (entry.type === 'warned') return [entry.message];
  return entry.type === 'run_started' || entry.type === 'run_resumed' ? entry.warnings : [];
}

/** Writes `traces/`: for each attempt that starts, the route asked for and the route taken. */
function traceWriter(folder: RunFolder): (entry: RunEntry) => void {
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

function fieldsOf(event: RunEvent, state: RunState, cwd: string): LogFields {
  switch (event.event) {
    case 'workflow_started':
      return {
        workflow: event.workflow,
        run_dir: displayPath(event.run_dir, cwd),
        plan_path: state.plan_path,
        config_source: state.config.source,
        prompt: state.user_prompt,
      };
    case 'stage_started':
      return {
        stage: event.stage_id,
        ...pick(event, 'tool', 'attempt'),
        fallback: event.source === 'fallback',
      };
    case 'stage_finished':
      return {
        stage: event.stage_id,
        ...pick(event, 'tool', 'attempt', 'exit_code', 'failure_kind', 'duration_seconds'),
        ...pick(event, 'subprocess_seconds', 'stdout_bytes', 'stderr_bytes'),
      };
    case 'fallback':
      return { stage: event.stage_id, ...pick(event, 'from', 'to', 'failure_kind') };
    case 'check_finished':
      return { stage: event.stage_id, ...pick(event, 'description', 'passed', 'duration_seconds') };
    case 'waiting':
      return { stage: event.stage_id, ...pick(event, 'tool', 'until') };
    case 'git_slow':
      return pick(event, 'command');
    case 'workflow_finished': {
      const { workflow, stage_count, retry_count } = runMetrics(manifestOf(state));
      return {
        workflow,
        ...pick(event, 'exit_code', 'duration_seconds'),
        stage_count,
        retry_count,
      };
    }
  }
}

function pick<Source, Key extends keyof Source>(source: Source, ...keys: Key[]): Pick<Source, Key> {
  return Object.fromEntries(keys.map((key) => [key, source[key]])) as Pick<Source, Key>;
}
