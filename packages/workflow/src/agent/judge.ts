import {
  oneLine,
  type Environment,
  type FailurePatterns,
  type ReportedError,
} from '@cli-router/core/internal';
import type { ProcessResult } from '@cli-router/engine/internal';
import { judgeFailure, resetTime, TIME_LIMIT, timeToFailover } from '@cli-router/policy/internal';
import type { Signal } from '@cli-router/providers/internal';
import { timestamp, type AttemptRecord } from '@cli-router/store/internal';
import { failure, interruption, type Failure } from '../state/failure.js';
import type { ExecResult } from '../workspace/workspace.js';

const ERROR_LENGTH = 400;

const LINGER_SECONDS = 5;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** An agent's failure, with what its error said. */
export type JudgedFailure = Failure & Partial<Pick<AttemptRecord, 'resets_at' | 'judged_by'>>;

interface EndedProcess {
  readonly result: ExecResult;
  readonly monitor: Pick<RetryMonitor, 'finished' | 'gaveUpOn'>;
  /** The final error in what the tool printed. */
  readonly error: ReportedError | undefined;
  readonly patterns: FailurePatterns;
  readonly isAgent: boolean;
  /** The router ended it for the budget, or it stopped at the cap that it was given. */
  readonly isOverBudget: boolean;
  readonly cancelReason: unknown;
  readonly env: Environment;
}

/** The exit code that counts: being ended after its final result is not the tool's fault. */
export function effectiveExit(
  result: ProcessResult,
  { finished }: EndedProcess['monitor'],
): number {
  return finished && ['aborted', 'timed_out', 'idle'].includes(result.ending) ? 0 : result.exitCode;
}

/** How a process failed; `undefined` if it did not. */
export function judge(ended: EndedProcess): JudgedFailure | undefined {
  const { result, monitor, error } = ended;
  const exitCode = effectiveExit(result, monitor);
  const detail = result.detail ?? '';
  if (ended.isOverBudget && (exitCode !== 0 || error || !monitor.finished))
    return failure('budget_exceeded', 'It was ended when the budget was spent');
  switch (exitCode === 0 ? 'exited' : result.ending) {
    case 'exited':
      return exitCode === 0 && !error ? undefined : reported(exitCode || 1, error, ended);
    case 'aborted':
      return monitor.gaveUpOn
        ? reported(1, monitor.gaveUpOn, ended)
        : interruption(ended.cancelReason);
    case 'timed_out':
    case 'idle':
      return {
        failure_kind: 'timeout',
        judged_by: TIME_LIMIT.name,
        exit_code: exitCode,
        error: detail,
      };
    case 'not_found':
      return { failure_kind: 'command_not_found', exit_code: exitCode, error: detail };
    case 'not_runnable':
      return { failure_kind: 'command_failed', exit_code: exitCode, error: detail };
    case 'argument_too_long':
    case 'bad_argument':
    case 'out_of_descriptors':
      return failure(
        'configuration_error',
        `${detail}. Give the tool 'stdin: prompt', or put {prompt_file} in its command`,
      );
    case 'bad_cwd':
    case 'write_failed':
      return failure('configuration_error', detail);
    case 'sandbox_failed':
      return failure('configuration_error', [detail, result.denial ?? []].flat().join('; '));
  }
}

function reported(
  exitCode: number,
  error: ReportedError | undefined,
  { patterns, isAgent, env, result: { denial } }: EndedProcess,
): JudgedFailure {
  const { kind, judgedBy } = judgeFailure({ exitCode, error, patterns, isAgent });
  const message = oneLine(error?.message ?? '', ERROR_LENGTH);
  // No other provider would fare better, and no probe is needed to say so.
  if (kind === 'command_failed' && denial !== undefined) {
    const said = [message || [], denial].flat().join('; ');
    return { ...failure('configuration_error', said), exit_code: exitCode };
  }
  const resetsAt =
    kind === 'usage_limit' && error
      ? resetTime(error, { now: Date.now(), timeZone: timeZoneOf(env) })
      : undefined;
  return {
    failure_kind: kind,
    judged_by: judgedBy,
    exit_code: exitCode,
    error: message,
    resets_at: resetsAt === undefined ? null : timestamp(resetsAt),
  };
}

/** The zone in which the tool printed its clock times: its own TZ if that names one, else ours. */
function timeZoneOf({ TZ: timeZone }: Environment): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return timeZoneOf({});
  }
}

/** Ends a process that has nothing more to give: it only retries, or lingers after its result. */
export class RetryMonitor {
  readonly #stop = new AbortController();
  readonly #outer: AbortSignal;
  readonly #secondsOfRetries: (error: ReportedError) => number | undefined;
  readonly stop = (): void => this.#stop.abort();
  #timer: NodeJS.Timeout | undefined;
  #retryingSince: number | undefined;
  #finished = false;
  #gaveUpOn: ReportedError | undefined;

  /** `secondsOfRetries` says how long to allow; `undefined` for as long as it likes. */
  constructor(outer: AbortSignal, secondsOfRetries: (error: ReportedError) => number | undefined) {
    this.#outer = outer;
    this.#secondsOfRetries = secondsOfRetries;
    if (outer.aborted) this.stop();
    outer.addEventListener('abort', this.stop);
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Whether the process sent its final result, which stands however the process ends. */
  get finished(): boolean {
    return this.#finished;
  }

  /** The error that it was retrying when it was ended for that. */
  get gaveUpOn(): ReportedError | undefined {
    return this.#gaveUpOn;
  }

  see(signal: Signal): void {
    if (this.signal.aborted) return;
    clearTimeout(this.#timer);
    this.#finished = signal.type === 'finished';
    if (signal.type !== 'retrying') {
      this.#retryingSince = undefined;
      if (signal.type === 'finished')
        this.#timer = setTimeout(this.stop, (signal.waitSeconds ?? LINGER_SECONDS) * 1000);
      return;
    }
    this.#retryingSince ??= performance.now();
    const seconds = this.#secondsOfRetries(signal.error);
    if (seconds === undefined) return;
    const left = timeToFailover({
      allowedMs: seconds * 1000,
      elapsedMs: performance.now() - this.#retryingSince,
      announcedMs: (signal.delaySeconds ?? 0) * 1000,
    });
    this.#timer = setTimeout(
      () => {
        if (!this.signal.aborted) this.#gaveUpOn = signal.error;
        this.stop();
      },
      Math.min(left, LONGEST_TIMER_MS),
    );
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#outer.removeEventListener('abort', this.stop);
  }
}
