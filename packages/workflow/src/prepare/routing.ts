import {
  PROVIDER_NAMES,
  resolveRoute,
  routeTo,
  type Config,
  type ProviderName,
  type Route,
  type RouteHints,
  type Stage,
} from '@cli-router/core/internal';
import { providers } from '@cli-router/providers/internal';
import { findInstalled, noProviderInstalled } from '../setup/installed.js';
import { prepareFallbacks, type PreparedFallback, type RoutingContext } from './fallbacks.js';
import { isReviewer } from './guards.js';
import { prepareRoute, type PreparedRoute } from './prepared-route.js';

/** The route on which a round starts, and what may follow it. */
export interface Routing {
  readonly primary: PreparedRoute;
  readonly fallbacks: readonly PreparedFallback[];
}

/** A model that was chosen for one CLI does not follow to another. */
export function overrideRoute(
  under: RouteHints,
  { cli, model, effort }: RouteHints = {},
): RouteHints {
  const kept = cli === undefined || cli === under.cli ? under : { cli };
  return { cli: kept.cli, model: model ?? kept.model, effort: effort ?? kept.effort };
}

export function routeStage(stage: Stage, context: RoutingContext): Routing {
  const primary = prepareRoute(ownRoute(stage, context), stage.access, context);
  return { primary, fallbacks: prepareFallbacks(stage, primary, context) };
}

/** The routes of `start` in round 2, round 3 and so on, when `gate` sends the run back to it. */
export function routeEscalations(gate: Stage, start: Stage, context: RoutingContext): Routing[] {
  return (gate.onReject?.escalate ?? []).map((hints) => {
    const base = ownRoute(start, context);
    const route = escalate(base, hints, context.config);
    const primary = prepareRoute(route, start.access, context);
    // More effort on a CLI that was detected does not make it one that the user named.
    const chosen = hints.cli === undefined ? { ...route, source: base.source } : route;
    return { primary, fallbacks: prepareFallbacks(start, { ...primary, route: chosen }, context) };
  });
}

export function routesOf({ primary, fallbacks }: Routing): PreparedRoute[] {
  return [primary, ...fallbacks];
}

function ownRoute(stage: Stage, context: RoutingContext): Route {
  return resolveRoute(stage, {
    ...context,
    flags: flagsFor(stage, context),
    detect: () => detectProvider(stage, context),
  });
}

function flagsFor({ access }: Stage, { flags = {}, editFlags }: RoutingContext): RouteHints {
  return access === 'edit' && editFlags ? overrideRoute(flags, editFlags) : flags;
}

function escalate({ tool, model, effort }: Route, hints: RouteHints, config: Config): Route {
  const { cli = tool.name, ...rest } = overrideRoute({ cli: tool.name, model, effort }, hints);
  return routeTo(config, { cli, ...rest }, 'escalation');
}

export function routeWarnings(stage: Stage, routes: readonly PreparedRoute[]): string[] {
  return routes.flatMap(({ name, warnings }) =>
    warnings.map((warning) => `stage '${stage.id}' on ${name}: ${warning}`),
  );
}

/** The first one installed; but a reader should have a read-only mode, and a reviewer fresh eyes. */
function detectProvider(stage: Stage, context: RoutingContext): ProviderName {
  const isInstalled = (name: ProviderName): boolean => findInstalled(name, context) !== undefined;
  const coder = isReviewer(stage) ? coderOf(stage, context) : undefined;
  const able = PROVIDER_NAMES.filter(
    (name) => stage.access === 'edit' || providers[name].supports.readOnly,
  );
  const ranked = [...able.filter((name) => name !== coder), ...able, ...PROVIDER_NAMES];
  const name = ranked.find(isInstalled);
  if (name) return name;
  throw noProviderInstalled();
}

/** The provider of the last stage that edits before `reviewer`. */
function coderOf(reviewer: Stage, context: RoutingContext): string | undefined {
  const { stages } = context.workflow;
  const place = stages.findIndex(({ id }) => id === reviewer.id);
  const coder = stages.findLast(
    ({ access, enabled }, at) => at < place && enabled && access === 'edit',
  );
  return coder && ownRoute(coder, context).tool.provider;
}
