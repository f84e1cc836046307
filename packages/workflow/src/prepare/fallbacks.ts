import {
  resolveFallbacks,
  routeTo,
  type Fallback,
  type OperationalKind,
  type RouteContext,
  type Stage,
} from '@cli-router/core/internal';
import { installedProviders } from '../setup/installed.js';
import { prepareRoute, type PreparedRoute, type RoutePlace } from './prepared-route.js';

export interface PreparedFallback extends PreparedRoute {
  readonly on: readonly OperationalKind[];
  /** Nobody named it: `auto` stood for it. */
  readonly isDetected?: boolean;
}

export type RoutingContext = Omit<RouteContext, 'detect'> &
  RoutePlace & { readonly editFlags?: RouteContext['flags'] };

/** What may follow `first` in a stage, with `auto` spelt out. */
export function prepareFallbacks(
  stage: Stage,
  first: PreparedRoute,
  context: RoutingContext,
): PreparedFallback[] {
  const prepare = (fallback: Fallback): PreparedFallback => ({
    ...prepareRoute(routeTo(context.config, fallback, 'fallback'), stage.access, context),
    on: fallback.on,
  });
  const entries = resolveFallbacks(stage, first.route, context);
  const taken = new Set([first.name, first.provider?.name, ...entries.map(({ cli }) => cli)]);
  const others = (auto: Fallback): PreparedFallback[] =>
    installedProviders(context)
      .filter((cli) => !taken.has(cli))
      .map((cli) => ({ ...prepare({ ...auto, cli }), isDetected: true }))
      .filter(({ enforcesAccess, whyMissing }) => enforcesAccess && whyMissing() === undefined);
  return entries.flatMap((entry) => (isAuto(entry.cli, context) ? others(entry) : prepare(entry)));
}

/** A tool that the user named `auto` is theirs. */
export function isAuto(name: string, { config }: Pick<RoutingContext, 'config'>): boolean {
  return name === 'auto' && !config.tools.has(name);
}
