import {
  formatMoment,
  formatPercent,
  OPERATIONAL_KINDS,
  windowName,
  type GraphNode,
  type QuotaWindow,
  type RouteSource,
} from '@cli-router/core/internal';
import { expiringWindow } from '@cli-router/policy/internal';
import { RememberedQuotas, type AttemptStart } from '@cli-router/store/internal';
import { isReviewer } from './guards.js';
import type { PreparedRoute } from './prepared-route.js';
import type { PreparedRun } from './prepared-run.js';
import { isAuto, type PreparedFallback } from './routing.js';

type OrderContext = Pick<PreparedRun, 'graph' | 'routes' | 'host' | 'settings'>;

/** What a run has done, or in a preview is expected to do, before a stage's round. */
interface EarlierChoices {
  /** The provider that did an edit stage's work. */
  readonly coderOf: (node: GraphNode) => string | undefined;
  /** The last attempt for which the router chose this stage's tool. */
  readonly chosen?: Pick<AttemptStart, 'tool' | 'chosen_because'> | undefined;
}

export interface RouteOrder {
  readonly first: PreparedRoute;
  readonly fallbacks: readonly PreparedFallback[];
  /** Why `first` is first, if the router chose it among several. */
  readonly reason?: string | undefined;
}

interface Choice {
  readonly route: PreparedRoute;
  readonly reason: string | undefined;
}

/** The order in which a stage's round tries its routes, given who wrote the code and what quota is left. */
export function orderRoutes(
  context: OrderContext,
  node: GraphNode,
  own: PreparedRoute,
  past: EarlierChoices,
): RouteOrder {
  const { graph } = context;
  const coders = (isReviewer(node.stage) ? graph.nodes : [])
    .filter((other) => other.stage.access === 'edit' && graph.leadsTo(other, node))
    .map(past.coderOf);
  const isCoder = ({ name, labels }: PreparedRoute): boolean =>
    coders.includes(labels.provider ?? name);
  const listed = context.routes.fallbacksOf(own);
  const codersLast = (routes: readonly PreparedFallback[]): readonly PreparedFallback[] =>
    isOrderFixed(context, node)
      ? routes
      : routes.toSorted((a, b) => Number(isCoder(a)) - Number(isCoder(b)));

  const candidates = isFreeToChoose(node, own)
    ? [own, ...listed.filter((one) => one.isDetected)]
    : [];
  if (candidates.length < 2) return { first: own, fallbacks: codersLast(listed) };
  const others = candidates.filter((route) => !isCoder(route));
  const eligible = others.length > 0 ? others : candidates;
  const { route, reason } = (eligible.length > 1 ? choose(context, past, eligible) : undefined) ?? {
    route: eligible[0] ?? own,
    reason: eligible.length < candidates.length ? 'it did not write the code' : undefined,
  };
  if (route === own) return { first: own, fallbacks: codersLast(listed), reason };
  const passedOver = { ...withSource(own, 'fallback'), on: OPERATIONAL_KINDS };
  const fallbacks = codersLast([passedOver, ...listed.filter((other) => other !== route)]);
  return { first: withSource(route, 'auto'), fallbacks, reason };
}

/** A model or an effort belongs to the CLI that it was resolved for. */
function isFreeToChoose({ stage }: GraphNode, { route }: PreparedRoute): boolean {
  const hasHints = route.model !== undefined || route.effort !== undefined;
  return route.source === 'auto' && !hasHints && stage.maxFallbackAttempts !== 0;
}

/** With `auto_fallback` off, a list that a stage spells out is read in its order. */
function isOrderFixed({ host }: OrderContext, { stage: { fallbacks } }: GraphNode): boolean {
  const isSpeltOut = fallbacks.length > 0 && !fallbacks.some(({ cli }) => isAuto(cli, host));
  return isSpeltOut && !host.config.defaults.autoFallback;
}

/** `undefined` if nothing speaks for any of them. */
function choose(
  context: OrderContext,
  { chosen }: EarlierChoices,
  candidates: readonly PreparedRoute[],
): Choice | undefined {
  // A later round stays with the tool that has the conversation, and its cache.
  const same = candidates.find(({ name }) => name === chosen?.tool);
  if (same) return { route: same, reason: chosen?.chosen_because };

  const quotas = new RememberedQuotas(context.host);
  const [soonest] = candidates
    .flatMap((route) => {
      const window = expiringWindow(quotas.windowsOf(route.account), reserveOf(context));
      return window ? { route, window } : [];
    })
    .sort((a, b) => Date.parse(a.window.resets_at) - Date.parse(b.window.resets_at));
  return soonest && { route: soonest.route, reason: describeExpiry(soonest.window) };
}

function describeExpiry(window: QuotaWindow): string {
  const left = `${formatPercent(1 - window.used)} of its ${windowName(window)} quota`;
  return `${left} is unused, and expires soonest (${formatMoment(window.resets_at)})`;
}

function withSource(prepared: PreparedRoute, source: RouteSource): PreparedRoute {
  return { ...prepared, route: { ...prepared.route, source } };
}

/** The fraction of each window that this run leaves alone; `undefined` for the default. */
export function reserveOf({ host, settings }: OrderContext): number | undefined {
  return settings.reserve ?? (host.unattended ? host.config.defaults.reserve : 0);
}
