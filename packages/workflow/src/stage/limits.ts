// Which routes are not worth starting now: those that are limited, down, or at their reserve.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  formatDollars,
  formatMoment,
  formatPercent,
  RouterError,
  varsIn,
  windowName,
  type Defaults,
  type GraphNode,
  type OperationalKind,
} from '@cli-router/core/internal';
import {
  isUnavailable,
  needsCoolDown,
  nextCoolDown,
  nextWait,
  windowAtReserve,
  type RouteFailure,
  type Wait,
} from '@cli-router/policy/internal';
import {
  RememberedLimits,
  RememberedQuotas,
  timestamp,
  type AttemptRecord,
  type Limit,
  type LimitKey,
} from '@cli-router/store/internal';
import type { Uses } from '../context/context.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { reserveOf } from '../prepare/route-order.js';
import { failure, stageFailure, type Failure } from '../state/failure.js';
import type { StageContext } from './context.js';

/** For a spent subscription that does not say when it resets. */
const OVERAGE_MS = 60 * 60_000;

const WHY_SKIPPED: Readonly<Record<Limit['cause'], string>> = {
  usage_limit: 'its usage limit lasts',
  paid_overage: 'its subscription is spent, and it would bill overage',
  auth_required: 'it was logged out, and is passed over',
  timeout: 'it was down, and is passed over',
  transport_failure: 'it was down, and is passed over',
};

/** Programs that only start the agent that their arguments name. */
const LAUNCHER =
  /^(?:node|npx|npm|pnpm|yarn|bunx?|deno|python[\d.]*|uvx?|pipx|ruby|(?:ba|z)?sh|pwsh|env|timeout|docker|podman|ssh)(?:\.exe)?$/;

/** Waking just after a reset spares an attempt when the provider's clock is a little behind. */
const RESET_MARGIN_MS = 2000;

/** Why an attempt is recorded without being started. */
export interface Obstacle {
  /** How it would have failed. */
  readonly kind: OperationalKind;
  readonly judgedBy: 'remembered' | 'reserve';
  readonly reason: string;
  readonly resetsAt: string;
  /** The route does not start even if no other can take its place. */
  readonly isBinding: boolean;
}

/** Why a route should not start now, if there is a reason. */
export function obstacleTo(context: StageContext, prepared: PreparedRoute): Obstacle | undefined {
  return reachedReserve(context, prepared) ?? rememberedLimit(context, prepared);
}

function reachedReserve(
  context: StageContext,
  { name, account }: PreparedRoute,
): Obstacle | undefined {
  const wanted = reserveOf(context);
  if (wanted === 0) return undefined;
  const window = windowAtReserve(new RememberedQuotas(context.host).windowsOf(account), wanted);
  if (!window) return undefined;
  const { used, reserve, resets_at } = window;
  return {
    kind: 'usage_limit',
    judgedBy: 'reserve',
    reason: `${name} has used ${formatPercent(used)} of its ${windowName(window)} quota, and a reserve of ${formatPercent(reserve)} is kept until ${formatMoment(resets_at)}`,
    resetsAt: resets_at,
    isBinding: true,
  };
}

function rememberedLimit(context: StageContext, prepared: PreparedRoute): Obstacle | undefined {
  const { defaults } = context.host.config;
  if (!remembersAny(defaults)) return undefined;
  const limit = new RememberedLimits(context.host).find(limitKey(context, prepared));
  if (!limit || !remembers(defaults, limit.cause)) return undefined;
  const { cause, resets_at } = limit;
  return {
    kind: cause === 'paid_overage' ? 'usage_limit' : cause,
    judgedBy: 'remembered',
    reason: `${WHY_SKIPPED[cause]} until ${formatMoment(resets_at)}`,
    resetsAt: resets_at,
    // Even a run whose allowance falls short stops: nobody is there to see the bill grow.
    isBinding: cause === 'paid_overage' && context.waitBudget.allowsWaiting,
  };
}

/** Remembers why a tool cannot be used, and forgets that as soon as it works again. */
export function learnLimit(
  context: StageContext,
  prepared: PreparedRoute,
  attempt: AttemptRecord,
): void {
  const { defaults } = context.host.config;
  if (!remembersAny(defaults)) return;
  const limits = new RememberedLimits(context.host);
  const key = limitKey(context, prepared);
  try {
    const known = limits.latest(key);
    const shown = limitShownBy(attempt, known, defaults);
    if (shown && remembers(defaults, shown.cause)) {
      const { resets_at, ...why } = shown;
      limits.remember(key, prepared.name, resets_at, why);
    } else if (known && !shown && (attempt.failure_kind === null || attempt.probe?.answered)) {
      limits.forget(key);
    }
  } catch (error) {
    if (!(error instanceof RouterError)) throw error;
    context.journal.warn(`usage limits cannot be remembered. ${error.message}`);
  }
}

function limitShownBy(
  attempt: AttemptRecord,
  known: Limit | undefined,
  { retryAfterSeconds }: Defaults,
): Pick<Limit, 'resets_at' | 'cause' | 'failures'> | undefined {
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
  return remembers(defaults, 'usage_limit') || remembers(defaults, 'paid_overage');
}

/** Projects with other settings share the same memory, so each goes by only what it asked for. */
function remembers(defaults: Defaults, cause: Limit['cause']): boolean {
  if (cause === 'paid_overage') return defaults.paidOverage === 'avoid';
  if (cause === 'usage_limit') return defaults.rememberLimits;
  return defaults.rememberLimits && defaults.retryAfterSeconds !== undefined;
}

/** Routes with the same key are taken to share an account, and so its limits and outages. */
function limitKey(context: StageContext, prepared: PreparedRoute): LimitKey {
  const { command, labels, route } = prepared;
  const program = context.secrets.redact(path.normalize(command[0] ?? ''));
  const more = [...choosingArguments(prepared), ...choosingVariables(context, prepared)];
  // Left out when empty, so that the limits of earlier releases keep their keys.
  const environment = { ...route.tool.environment, ...(more.length > 0 && { more }) };
  return { program, model: labels.model, environment };
}

/** The arguments that may choose another agent, API or profile. */
function choosingArguments({ route: { tool } }: PreparedRoute): readonly string[] {
  if (tool.kind === 'provider') return tool.extraArgs;
  return LAUNCHER.test(path.basename(tool.command[0] ?? '')) ? tool.command : [];
}

/** What chooses a tool's account from outside its settings: the shell's variables, and `--var`. */
function choosingVariables(
  { host, vars }: StageContext,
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

/** The attempts with which a stage went down its routes, once. */
export interface TriedRoutes {
  readonly attempts: readonly AttemptRecord[];
  readonly last: AttemptRecord;
}

/** Waits until the routes are worth trying again, or says why the stage ends here. */
export async function waitOrFail(
  context: StageContext,
  node: GraphNode,
  pass: TriedRoutes,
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
    await context.workspaces.whileCheckoutIdle(() =>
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

function routeFailure(attempt: AttemptRecord): RouteFailure | undefined {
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

export function overBudget(
  { budget, spending }: Uses<'budget' | 'spending'>,
  node: GraphNode,
  when: 'before' | 'during' = 'before',
): Failure | undefined {
  if (budget === undefined) return undefined;
  const spent = spending.total;
  if (spent < budget) return undefined;
  return failure(
    'budget_exceeded',
    `Stopped ${when} stage '${node.stage.id}' (budget_exceeded): ${formatDollars(spent)} spent of ${formatDollars(budget)}.`,
  );
}
