import { displayPath, resolvePath, type GraphNode } from '@cli-router/core';
import {
  appendMetrics,
  runMetrics,
  timestamp,
  writeLog,
  type AttemptRecord,
  type LogFields,
} from '@cli-router/store';
import type { EventBody } from '../events.js';
import type { Job } from '../prepare/job.js';
import type { Ledger } from './ledger.js';

/** Tells the caller and the log what happens. */
export class Reporter {
  readonly #job: Job;
  readonly #ledger: Ledger;
  readonly #runId: string;
  readonly #log: Job['host']['config']['defaults']['log'];

  constructor(job: Job, ledger: Ledger) {
    const { log } = job.host.config.defaults;
    this.#job = job;
    this.#ledger = ledger;
    this.#runId = ledger.manifest.run_id;
    this.#log = { ...log, dir: resolvePath(log.dir, job.host) };
  }

  emit(body: EventBody): void {
    this.#quietly(() => {
      writeLog(this.#log, 'INFO', body.event, { run_id: this.#runId, ...this.#logFields(body) });
    });
    if (body.event === 'workflow_finished') {
      this.#quietly(() => appendMetrics(this.#log.dir, this.#ledger.manifest));
    }
    this.#job.host.onEvent?.({ ...body, run_id: this.#runId, time: timestamp() });
  }

  attemptFinished({ key }: GraphNode, attempt: AttemptRecord): void {
    this.emit({ event: 'stage_finished', ...attempt, key });
  }

  warn(text: string): void {
    const message = this.#job.secrets.redact(text);
    const { warnings } = this.#ledger.manifest;
    if (warnings.includes(message)) return;
    this.#ledger.update({ warnings: [...warnings, message] });
    this.#quietly(() =>
      writeLog(this.#log, 'WARNING', 'warning', { run_id: this.#runId, message }),
    );
    this.#job.host.onWarning?.(message);
  }

  #quietly(write: () => void): void {
    try {
      write();
    } catch {
      // A log that cannot be written never fails a run.
    }
  }

  #logFields(body: EventBody): LogFields {
    switch (body.event) {
      case 'workflow_started': {
        const { plan_path, config, user_prompt } = this.#ledger.manifest;
        const run_dir = displayPath(body.run_dir, this.#job.host.cwd);
        return {
          workflow: body.workflow,
          run_dir,
          plan_path,
          config_source: config.source,
          prompt: user_prompt,
        };
      }
      case 'stage_started':
        return {
          stage: body.stage_id,
          ...pick(body, 'tool', 'attempt'),
          fallback: body.source === 'fallback',
        };
      case 'stage_finished':
        return {
          stage: body.stage_id,
          ...pick(body, 'tool', 'attempt', 'exit_code', 'failure_kind', 'duration_seconds'),
          ...pick(body, 'subprocess_seconds', 'stdout_bytes', 'stderr_bytes'),
        };
      case 'fallback':
        return { stage: body.stage_id, ...pick(body, 'from', 'to', 'failure_kind') };
      case 'check_finished':
        return { stage: body.stage_id, ...pick(body, 'description', 'passed', 'duration_seconds') };
      case 'waiting':
        return { stage: body.stage_id, ...pick(body, 'tool', 'until') };
      case 'workflow_finished': {
        const { workflow, stage_count, retry_count } = runMetrics(this.#ledger.manifest);
        return {
          workflow,
          ...pick(body, 'exit_code', 'duration_seconds'),
          stage_count,
          retry_count,
        };
      }
    }
  }
}

function pick<Source, Key extends keyof Source>(source: Source, ...keys: Key[]): Pick<Source, Key> {
  return Object.fromEntries(keys.map((key) => [key, source[key]])) as Pick<Source, Key>;
}
