import { oneLine, type Check, type GraphNode } from '@cli-router/core';
import type { AttemptRecord, CheckRecord } from '@cli-router/store';
import { failure, type Failure } from '../run/failure.js';
import type { Run } from '../run/run.js';
import { runShell, shellFailure } from '../run/shell.js';
import type { Site } from '../sites/site.js';
import { describeCheck, inspect } from './inspect.js';

/** Runs a stage's checks in order, up to the first that fails or until the run is cancelled. */
export async function runChecks(
  run: Run,
  { key, stage }: GraphNode,
  site: Site,
  { artifacts, round }: AttemptRecord,
): Promise<{ records: CheckRecord[]; failed: Failure | undefined }> {
  const problemOf = async (check: Check, output: string): Promise<string | undefined> => {
    if (check.type === 'command') {
      const request = {
        ...site.place,
        timeoutSeconds: check.timeoutSeconds,
        signal: run.signal,
        output,
      };
      const failed = shellFailure(await runShell(run, check.command, request));
      return failed && `it ${failed}; its output is in ${output}`;
    }
    const problem = await inspect(check, site.place, run.folder.path(artifacts.extracted ?? ''));
    run.folder.write(output, run.secrets.redact(`${problem ?? 'passed'}\n`));
    return problem;
  };

  const records: CheckRecord[] = [];
  for (const [index, check] of stage.checks.entries()) {
    const description = run.secrets.redact(describeCheck(check));
    const output = run.folder.nameBeside(artifacts.stdout ?? '', `.check-${index + 1}.log`);
    const began = Date.now();
    run.host.onActivity?.({ key, kind: 'check', text: description });
    const found = await problemOf(check, output);
    const problem = found && run.secrets.redact(found);
    if (problem && run.signal.aborted) break;
    const duration_seconds = (Date.now() - began) / 1000;
    const record = {
      type: check.type,
      description,
      passed: !problem,
      problem,
      duration_seconds,
      output,
    };
    records.push(record);
    run.reporter.emit({ event: 'check_finished', key, stage_id: stage.id, round, ...record });
    if (problem) {
      const error = `the check '${oneLine(description, 200)}' failed: ${problem}`;
      return { records, failed: failure('check_failed', error) };
    }
  }
  return { records, failed: undefined };
}
