import { RouterError, type Defaults } from '@cli-router/core/internal';
import { needsCoolDown, nextCoolDown } from '@cli-router/policy/internal';
import {
  RememberedLimits,
  timestamp,
  type AttemptRecord,
  type Limit,
} from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { limitKey, type KeyContext } from './limit-key.js';
import { routeFailure } from './wait.js';

/** For a spent subscription that does not say when it resets. */
const OVERAGE_MS = 60 * 60_000;

type Lesson = Pick<Limit, 'resets_at' | 'cause' | 'failures'>;

/** Why a route is not worth starting now, if this config heeds that cause. */
export function knownLimit(context: KeyContext, prepared: PreparedRoute): Limit | undefined {
  const { defaults } = context.host.config;
  if (!remembersAny(defaults)) return undefined;
  const limit = new RememberedLimits(context.host).find(limitKey(context, prepared));
  return limit && heeds(defaults, limit.cause) ? limit : undefined;
}

/** Remembers why a tool cannot be used, and forgets that as soon as it works again. */
export function learnLimit(
  context: KeyContext & Uses<'journal'>,
  prepared: PreparedRoute,
  attempt: AttemptRecord,
): void {
  const { defaults } = context.host.config;
  if (!remembersAny(defaults)) return;
  const [limits, key] = [new RememberedLimits(context.host), limitKey(context, prepared)];
  try {
    const lesson = lessonOf(attempt, limits.latest(key), defaults);
    if (lesson && heeds(defaults, lesson.cause)) {
      const { resets_at, ...why } = lesson;
      limits.remember(key, prepared.name, resets_at, why);
    } else if (!lesson && (attempt.failure_kind === null || attempt.probe?.answered)) {
      limits.forget(key);
    }
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    context.journal.warn(`usage limits cannot be remembered. ${error.message}`);
  }
}

function lessonOf(
  attempt: AttemptRecord,
  known: Limit | undefined,
  { retryAfterSeconds }: Defaults,
): Lesson | undefined {
  const { resets_at, paid_overage, probe } = attempt;
  const now = Date.now();
  if (resets_at !== null) return { resets_at, cause: 'usage_limit' };
  if (paid_overage) {
    const until = paid_overage.resets_at ?? timestamp(now + OVERAGE_MS);
    return { resets_at: until, cause: 'paid_overage' };
  }
  const failure = probe?.answered ? undefined : routeFailure(attempt);
  if (!failure || !needsCoolDown(failure) || retryAfterSeconds === undefined) return undefined;
  const { failures, resets_at: last = '' } = known ?? {};
  const until = Date.parse(last);
  // A limit outlasts an outage that comes on top of it.
  if (failures === undefined && until > now) return undefined;
  const previous = failures === undefined ? undefined : { until, failures };
  const next = nextCoolDown(previous, retryAfterSeconds, now);
  return { resets_at: timestamp(next.until), cause: failure.kind, failures: next.failures };
}

function remembersAny(defaults: Defaults): boolean {
  return heeds(defaults, 'usage_limit') || heeds(defaults, 'paid_overage');
}

/** Projects with other settings share the same memory, so each heeds only what it asked for. */
function heeds(defaults: Defaults, cause: Limit['cause']): boolean {
  if (cause === 'paid_overage') return defaults.paidOverage === 'avoid';
  if (cause === 'usage_limit') return defaults.rememberLimits;
  return defaults.rememberLimits && defaults.retryAfterSeconds !== undefined;
}
