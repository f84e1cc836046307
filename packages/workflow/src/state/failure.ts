import { constants } from 'node:os';
import { oneLine, type FailureKind } from '@cli-router/core/internal';
import type { AttemptRecord, Manifest } from '@cli-router/store/internal';

/** Why an attempt, a stage or a run did not succeed, in the words of the records. */
export interface Failure extends Pick<Manifest, 'unavailable' | 'next_step'> {
  readonly failure_kind: FailureKind;
  readonly exit_code: number;
  readonly error: string;
}

const EXIT_CODES = {
  configuration_error: 2,
  extraction_failed: 3,
  check_failed: 4,
  merge_conflict: 5,
  budget_exceeded: 6,
} as const;

/** A failure that the router itself finds, and so has an exit code of its own. */
export function failure(kind: keyof typeof EXIT_CODES, error: string): Failure {
  return { failure_kind: kind, exit_code: EXIT_CODES[kind], error };
}

export function interruption(reason: unknown): Failure {
  const signal = Object.entries(constants.signals).find(([name]) => name === reason);
  const [name, number] = signal ?? ['the caller', constants.signals.SIGINT];
  return { failure_kind: 'interrupted', exit_code: 128 + number, error: `Interrupted by ${name}` };
}

export function stageFailure(attempt: AttemptRecord): Failure {
  const { stage_id, exit_code, error } = attempt;
  const failure_kind = attempt.failure_kind ?? 'command_failed';
  const kind = failure_kind === 'command_failed' ? '' : ` (${failure_kind})`;
  const reason = error ? `: ${error}` : '';
  return {
    failure_kind,
    exit_code,
    error: `Stage '${stage_id}' failed with exit code ${exit_code}${kind}${reason}${probeNote(attempt)}`,
  };
}

function probeNote({ tool, probe, judged_by }: AttemptRecord): string {
  if (judged_by !== 'probe' || !probe) return '';
  return probe.answered
    ? `\n${tool} then answered a probe, so the provider is not at fault.`
    : `\nA probe of ${tool} failed too: ${probe.error ?? ''}`;
}

/** File names for a message. */
export function listFiles(files: readonly string[], most = 20): string {
  const names = files.slice(0, most).map((file) => oneLine(file, 200));
  return names.join(', ') + (files.length > most ? ` and ${files.length - most} more` : '');
}
