import type { FailureKind, OperationalKind } from '@cli-router/core/internal';
import { TIME_LIMIT } from './classify/rules/evidence.js';
import { isOperational } from './fallback.js';

const LONGEST_BACKOFF_SECONDS = 15 * 60;

/** A provider that fails this long after its cool-down ended has a new outage, not the old one. */
const NEW_OUTAGE_AFTER_MS = 60 * 60_000;

/** How one route failed. Times here are epoch milliseconds. */
export interface RouteFailure {
  readonly tool: string;
  readonly kind: FailureKind;
  readonly judgedBy: string | undefined;
  readonly resetsAt: number | undefined;
}

export interface Wait {
  readonly tool: string;
  readonly until: number;
  /** For a `reset` that the provider stated, or to `retry` one that stated none. */
  readonly reason: 'reset' | 'retry';
}

export interface CoolDown {
  readonly until: number;
  /** How many times in a row the provider has failed. */
  readonly failures: number;
}

export interface Backoff {
  /** `undefined` if only stated resets are waited for. */
  readonly retryAfterSeconds: number | undefined;
  readonly now: number;
}

/** `retry_after`, doubled for each earlier try up to 15 minutes. A longer setting stays as it is. */
export function backoffSeconds(retryAfterSeconds: number, earlier: number): number {
  // A pause of nothing would never grow, nor use up the time that a run may wait.
  const first = Math.max(retryAfterSeconds, 1);
  return Math.max(Math.min(first * 2 ** earlier, LONGEST_BACKOFF_SECONDS), first);
}

/** Whether the provider could not work, as opposed to the work failing or running out of time. */
export function isUnavailable(failure: Pick<RouteFailure, 'kind' | 'judgedBy'>): boolean {
  return isOperational(failure.kind) && !ranOutOfTime(failure);
}

/** What a stage can wait for now that each of its routes has failed, given its `earlier` waits. */
export function nextWait(
  failures: readonly RouteFailure[],
  earlier: readonly Wait[],
  { retryAfterSeconds, now }: Backoff,
): Wait | undefined {
  const last = failures.at(-1);
  if (!last || !isOperational(last.kind)) return undefined;
  const retries = earlier.filter(({ reason }) => reason === 'retry').length;
  // Trying again would pay once more for work that has already run out of time.
  const mayRetry = retryAfterSeconds !== undefined && !failures.some(ranOutOfTime);

  const waits = failures.flatMap(({ tool, kind, resetsAt }): Wait[] => {
    // A reset that has come and changed nothing is not waited for again.
    if (resetsAt !== undefined && !earlier.some(({ until }) => until === resetsAt)) {
      return [{ tool, until: resetsAt, reason: 'reset' }];
    }
    if (!mayRetry || kind === 'auth_required') return [];
    const until = now + backoffSeconds(retryAfterSeconds, retries) * 1000;
    return [{ tool, until, reason: 'retry' }];
  });
  return waits.sort((a, b) => a.until - b.until)[0];
}

/** Whether a failure shows a provider to be down or logged out, and so worth passing over. */
export function needsCoolDown(
  failure: RouteFailure,
): failure is RouteFailure & { kind: OperationalKind } {
  return isUnavailable(failure) && failure.kind !== 'usage_limit';
}

/** How long to pass over a provider that has just failed, given its `previous` cool-down. */
export function nextCoolDown(
  previous: CoolDown | undefined,
  retryAfterSeconds: number,
  now: number,
): CoolDown {
  // Stages that run side by side all meet the same outage, which counts once.
  if (previous && previous.until > now) return previous;
  const earlier = previous && now - previous.until < NEW_OUTAGE_AFTER_MS ? previous.failures : 0;
  return { until: now + backoffSeconds(retryAfterSeconds, earlier) * 1000, failures: earlier + 1 };
}

function ranOutOfTime({ judgedBy }: Pick<RouteFailure, 'judgedBy'>): boolean {
  return judgedBy === TIME_LIMIT.name;
}
