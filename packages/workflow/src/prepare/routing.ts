import { resolveRoute, RouterError, routeTo, PROVIDER_NAMES } from '@cli-router/core';
import type {
  Config,
  OperationalKind,
  Place,
  ProviderName,
  Route,
  RouteContext,
} from '@cli-router/core';
import type { RouteHints, Stage } from '@cli-router/core';
import { findInstalled } from '../setup/installed.js';
import { prepareRoute, type PreparedRoute } from './prepared-route.js';

export interface PreparedFallback extends PreparedRoute {
  readonly on: readonly OperationalKind[];
}

export interface Routing {
  readonly primary: PreparedRoute;
  readonly fallbacks: readonly PreparedFallback[];
}

export type RoutingContext = Omit<RouteContext, 'detect'> & Place;

export function routeStage(stage: Stage, context: RoutingContext): Routing {
  const route = resolveRoute(stage, { ...context, detect: () => detectProvider(context) });
  return {
    primary: prepareRoute(route, stage.access, context),
    fallbacks: stage.fallbacks.map((fallback) => ({
      ...prepareRoute(routeTo(context.config, fallback, 'fallback'), stage.access, context),
      on: fallback.on,
    })),
  };
}

/** The routes of `start` in round 2, round 3 and so on, when `gate` sends the run back to it. */
export function routeEscalations(
  gate: Stage,
  start: Stage,
  context: RoutingContext,
): PreparedRoute[] {
  return (gate.onReject?.escalate ?? []).map((hints) => {
    const { route } = routeStage(start, context).primary;
    return prepareRoute(escalate(route, hints, context.config), start.access, context);
  });
}

function escalate(base: Route, hints: RouteHints, config: Config): Route {
  const cli = hints.cli ?? base.tool.name;
  const kept = cli === base.tool.name ? base : undefined;
  const [model, effort] = [hints.model ?? kept?.model, hints.effort ?? kept?.effort];
  return routeTo(config, { cli, model, effort }, 'escalation');
}

export function routeWarnings(stage: Stage, routes: readonly PreparedRoute[]): string[] {
  return routes.flatMap(({ name, warnings }) =>
    warnings.map((warning) => `stage '${stage.id}' on ${name}: ${warning}`),
  );
}

function detectProvider(place: Place): ProviderName {
  const name = PROVIDER_NAMES.find((candidate) => findInstalled(candidate, place));
  if (name) return name;
  throw new RouterError(
    'not_installed',
    `No agent CLI is installed: none of ${PROVIDER_NAMES.join(', ')} is on PATH. 'cli-router providers list' says how to install each.`,
  );
}
