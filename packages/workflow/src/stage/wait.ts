import { setTimeout as sleep } from 'node:timers/promises';
import { formatMoment, type GraphNode } from '@cli-router/core/internal';
import { isUnavailable, nextWait, type RouteFailure, type Wait } from '@cli-router/policy/internal';
import { timestamp, type AttemptRecord } from '@cli-router/store/internal';
import { stageFailure, type Failure } from '../state/failure.js';
import { overBudget } from './budget.js';
import type { StageContext } from './context.js';

/** Waking just after a reset spares an attempt when the provider's clock is a little behind. */
const RESET_MARGIN_MS = 2000;

/** The attempts with which a stage went down its routes, once. */
export interface Pass {
  readonly attempts: readonly AttemptRecord[];
  readonly last: AttemptRecord;
}

/** Waits until the routes are worth trying again, or says why the stage ends here. */
export async function waitOrFail(
  context: StageContext,
  node: GraphNode,
  pass: Pass,
  earlier: readonly Wait[],
): Promise<Wait | Failure> {
  const { host, journal, signal, waitBudget } = context;
  const { retryAfterSeconds } = host.config.defaults;
  const failures = pass.attempts.flatMap((attempt) => routeFailure(attempt) ?? []);
  const wait = nextWait(failures, earlier, { retryAfterSeconds, now: Date.now() });
  const spent = wait && overBudget(context, node);
  if (spent) return spent;

  const margin = wait?.reason === 'reset' ? RESET_MARGIN_MS : 0;
  if (wait && waitBudget.book(wait.until, margin)) {
    const { tool, reason } = wait;
    const until = timestamp(wait.until);
    const { key, stage } = node;
    journal.record({ type: 'wait_started', key, stage_id: stage.id, tool, until, reason });
    await context.workspaces.whileAway(() =>
      sleepUntil(Math.max(wait.until, Date.now()) + margin, signal),
    );
    // A laptop may have slept through the end of the wait.
    if (!waitBudget.isPastDeadline) return wait;
  }
  const failure = stageFailure(pass.last);
  const retry_at = wait ? timestamp(wait.until) : null;
  return {
    ...failure,
    error: failure.error + whyNoWait(failures, wait),
    ...(failures.every(isUnavailable) && { unavailable: { retry_at } }),
  };
}

export function routeFailure(attempt: AttemptRecord): RouteFailure | undefined {
  const { tool, failure_kind: kind, judged_by: judgedBy, resets_at } = attempt;
  const resetsAt = resets_at === null ? undefined : Date.parse(resets_at);
  return kind === null ? undefined : { tool, kind, judgedBy, resetsAt };
}

function whyNoWait(failures: readonly RouteFailure[], wait: Wait | undefined): string {
  if (!wait) return '';
  if (wait.reason === 'reset')
    return `\nThe limit on ${wait.tool} resets at ${formatMoment(timestamp(wait.until))}.`;
  return `\nNo provider can work now (${[...new Set(failures.map(({ tool }) => tool))].join(', ')}).`;
}

/** Timers stand still while a laptop sleeps, so this looks at the wall clock every second. */
async function sleepUntil(moment: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && Date.now() < moment) {
    await sleep(Math.min(1000, moment - Date.now()), undefined, { signal }).catch(() => undefined);
  }
}
