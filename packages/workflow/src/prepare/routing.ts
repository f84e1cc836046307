import {
  PROVIDER_NAMES,
  resolveFallbacks,
  resolveRoute,
  RouterError,
  routeTo,
  type Config,
  type Fallback,
  type Graph,
  type GraphNode,
  type OperationalKind,
  type ProviderName,
  type Route,
  type RouteContext,
  type RouteHints,
  type Stage,
} from '@cli-router/core/internal';
import { providers } from '@cli-router/providers/internal';
import { findInstalled, installedProviders, noProviderInstalled } from '../setup/installed.js';
import { isReviewer } from './guards.js';
import { requireVars, varsUsedBy } from './launch.js';
import { prepareRoute, type PreparedRoute, type RoutePlace } from './prepared-route.js';

/** The route on which a round starts, and what may follow it. */
interface Routing {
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

export interface PreparedFallback extends PreparedRoute {
  readonly on: readonly OperationalKind[];
  /** Nobody named it: `auto` stood for it. */
  readonly isDetected?: boolean;
}

type RoutingContext = Omit<RouteContext, 'detect'> &
  RoutePlace & { readonly editFlags?: RouteContext['flags'] };

/** What may follow `first` in a stage, with `auto` spelt out. */
function prepareFallbacks(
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

/** Every route that a run may take, resolved before anything starts. */
export class RouteTable {
  readonly warnings: string[] = [];
  /** The variables that the stages and their tools use. */
  readonly vars = new Set<string>();
  readonly #primaries = new Map<GraphNode, PreparedRoute>();
  readonly #escalations = new Map<string, readonly PreparedRoute[]>();
  readonly #fallbacks = new Map<PreparedRoute, readonly PreparedFallback[]>();

  /** @throws {RouterError} if a variable is unset, or a stage that is still to run needs a provider that is not installed. */
  constructor(graph: Graph, context: RoutingContext, isFinished: (node: GraphNode) => boolean) {
    const missing = new Map<string, string>();
    for (const node of graph.nodes) {
      const { stage } = node;
      const [start] = graph.loopOf(node);
      for (const worker of graph.workersOf(node))
        this.#primaries.set(worker, this.#add(worker.stage, routeStage(worker.stage, context)));
      const primary = this.#leader(node, graph);
      // Every round of a race is a race.
      const escalations =
        start && !start.stage.race
          ? routeEscalations(stage, start.stage, context).map((next) =>
              this.#add(start.stage, next),
            )
          : [];
      for (const prepared of isFinished(node) ? [] : [primary, ...escalations]) {
        const why = whyUnavailable(prepared);
        if (why && !missing.has(why))
          missing.set(why, `Stage '${stage.id}' needs ${prepared.name}`);
      }
      if (stage.onReject && !start) {
        this.warnings.push(
          `stage '${stage.id}' has no fix loop: '${stage.onReject.retryFrom}' does not run before it`,
        );
      }
      this.#primaries.set(node, primary);
      this.#escalations.set(node.key, escalations);
    }
    requireVars(this.vars, context.vars);
    if (missing.size > 0) {
      const lines = [...missing].map(([why, who]) => `${who}, but ${why}`);
      throw new RouterError('not_installed', lines.join('\n'));
    }
  }

  of(node: GraphNode): Routing {
    const primary = this.#primaries.get(node);
    if (!primary) throw new Error(`'${node.key}' is not in this run`);
    return { primary, fallbacks: this.fallbacksOf(primary) };
  }

  canRace(entry: GraphNode): boolean {
    return whyUnavailable(this.of(entry).primary) === undefined;
  }

  /** What may follow a stage's own route, or one that it escalated to. */
  fallbacksOf(first: PreparedRoute): readonly PreparedFallback[] {
    return this.#fallbacks.get(first) ?? [];
  }

  /** The route after a gate's n-th rejection; the last entry repeats. */
  escalation(gateKey: string, rejections: number): PreparedRoute | undefined {
    return this.#escalations.get(gateKey)?.slice(0, rejections).at(-1);
  }

  all(): PreparedRoute[] {
    return [...this.#fallbacks].flatMap(([primary, fallbacks]) => routesOf({ primary, fallbacks }));
  }

  /** The route that stands for a stage. A race can do without all but one of its entries. */
  #leader(node: GraphNode, graph: Graph): PreparedRoute {
    const { entries } = graph.raceOf(node) ?? { entries: [node] };
    const leader = entries.find((entry) => this.canRace(entry));
    for (const worker of leader && node.stage.race ? graph.workersOf(node) : []) {
      const why = whyUnavailable(this.of(worker).primary);
      if (why) this.warnings.push(`stage '${node.stage.id}' races without ${worker.key}: ${why}`);
    }
    return this.of(leader ?? entries[0] ?? node).primary;
  }

  #add(stage: Stage, routing: Routing): PreparedRoute {
    const { primary } = routing;
    const fallbacks = routing.fallbacks.filter((prepared) => {
      const why = whyUnavailable(prepared);
      if (why) this.warnings.push(`the fallback ${prepared.name} is skipped: ${why}`);
      return why === undefined;
    });
    const tools = routesOf(routing).map(({ route }) => route.tool);
    for (const name of varsUsedBy(stage, tools)) this.vars.add(name);
    this.warnings.push(...routeWarnings(stage, [primary, ...fallbacks]));
    this.#fallbacks.set(primary, fallbacks);
    return primary;
  }
}

/** A hand-written command is not looked for: an earlier stage may build it, and 127 is its contract. */
function whyUnavailable(prepared: PreparedRoute): string | undefined {
  return prepared.route.tool.kind === 'provider' ? prepared.whyMissing() : undefined;
}
