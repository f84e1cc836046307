import { constants } from 'node:os';
import type { ProcessEnding, ProcessResult } from '../types.js';

/** Why a process never started, or was stopped. */
export interface StopCause {
  readonly ending: Exclude<ProcessEnding, 'exited'>;
  readonly detail: string;
}

export type ProcessEnd = Pick<ProcessResult, 'ending' | 'exitCode' | 'detail'>;

export const ABORTED: StopCause = { ending: 'aborted', detail: 'Interrupted' };

export const OUT_OF_DESCRIPTORS: StopCause = {
  ending: 'out_of_descriptors',
  detail: 'Too many files are open to start another process; see ulimit -n',
};

const EXIT_CODES: Readonly<Record<StopCause['ending'], number>> = {
  timed_out: 124,
  idle: 124,
  aborted: 128 + constants.signals.SIGTERM,
  write_failed: 2,
  not_found: 127,
  not_runnable: 126,
  bad_cwd: 2,
  sandbox_failed: 2,
  argument_too_long: 2,
  bad_argument: 2,
  out_of_descriptors: 2,
};

/** The cause sets the code, because a tool may well exit 0 when it is told to stop. */
export function endByCause(cause: StopCause): ProcessEnd {
  return { ...cause, exitCode: EXIT_CODES[cause.ending] };
}

export function endByExit(code: number | null, signal: NodeJS.Signals | null): ProcessEnd {
  const exitCode = code ?? 128 + (signal ? constants.signals[signal] : 0);
  return { ending: 'exited', exitCode, detail: undefined };
}
