import { displayPath, resolvePath } from '@cli-router/core/internal';
import { appendMetrics, runMetrics, writeLog, type LogFields } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import type { RunEvent } from '../state/events.js';
import { manifestOf } from '../state/manifest.js';
import type { RunState } from '../state/run-state.js';

type LogHost = Pick<Host, 'config' | 'cwd' | 'env'>;

/** Adds a line to `cli-router.log`, and at the run's end one to `metrics.jsonl`. */
export function logEvent(host: LogHost, event: RunEvent, state: RunState): void {
  const log = logOf(host);
  if (event.event === 'workflow_finished') appendMetrics(log.dir, manifestOf(state));
  writeLog(log, 'INFO', event.event, { run_id: state.run_id, ...fieldsOf(event, state, host.cwd) });
}

export function logWarning(host: LogHost, message: string, { run_id }: RunState): void {
  writeLog(logOf(host), 'WARNING', 'warning', { run_id, message });
}

function logOf(host: LogHost): Host['config']['defaults']['log'] {
  const { log } = host.config.defaults;
  return { ...log, dir: resolvePath(log.dir, host) };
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
