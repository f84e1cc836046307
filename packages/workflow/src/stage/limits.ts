import path from 'node:path';
import { RouterError, type Defaults } from '@cli-router/core';
import { varsIn } from '@cli-router/core/internal';
import { needsCoolDown, nextCoolDown } from '@cli-router/policy';
import { RememberedLimits, timestamp } from '@cli-router/store';
import type { AttemptRecord, Limit, LimitKey } from '@cli-router/store';
import type { Uses } from '../context/context.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { routeFailure } from './wait.js';

/** For a spent subscription that does not say when it resets. */
const OVERAGE_MS = 60 * 60_000;

type KeyContext = Uses<'host' | 'secrets' | 'vars'>;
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

function limitKey(context: KeyContext, prepared: PreparedRoute): LimitKey {
  const { command, labels, route } = prepared;
  const program = context.secrets.redact(path.normalize(command[0] ?? ''));
  const outside = accountFromOutside(context, prepared);
  // Left out when empty, so that the limits of earlier releases keep their keys.
  const environment = { ...route.tool.environment, ...(outside.length > 0 && { outside }) };
  return { program, model: labels.model, environment };
}

/** What chooses a tool's account besides its own settings: the shell's variables, and `--var`. */
function accountFromOutside(
  { host, vars }: KeyContext,
  { provider, route }: PreparedRoute,
): string[] {
  const { set } = route.tool.environment;
  const inherited = (provider?.conversations?.accountVariables ?? [])
    .filter((name) => host.env[name] && set[name] === undefined)
    .map((name) => `${name}=${host.env[name] ?? ''}`);
  const filled = Object.values(set)
    .flatMap(varsIn)
    .map((name) => vars.get(name) ?? '');
  return [...inherited, ...filled];
}
