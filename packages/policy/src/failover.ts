import type { ReportedKind } from '@cli-router/core/internal';
import { isOperational } from './fallback.js';

/** Long enough for a CLI to refresh an expired token and try again; more retries will not help. */
const REJECTED_LOGIN_SECONDS = 3;

/** How long to sit through retries of this kind, or `undefined` if it never causes a fallback. */
export function failoverDelaySeconds(
  kind: ReportedKind,
  configuredSeconds: number,
): number | undefined {
  if (kind === 'auth_required') return Math.min(REJECTED_LOGIN_SECONDS, configuredSeconds);
  return isOperational(kind) ? configuredSeconds : undefined;
}

export interface Retrying {
  /** How long the CLI may retry, from `failoverDelaySeconds`. */
  readonly allowedMs: number;
  readonly elapsedMs: number;
  /** How far off it says that its next try is. */
  readonly announcedMs: number | undefined;
}

/** How much longer to let a CLI retry: not at all, if its next try would come too late anyway. */
export function timeToFailover({ allowedMs, elapsedMs, announcedMs = 0 }: Retrying): number {
  const left = allowedMs - elapsedMs;
  return announcedMs > left ? 0 : left;
}
