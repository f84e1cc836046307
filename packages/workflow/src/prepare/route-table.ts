import { RouterError, type Graph, type GraphNode, type Stage } from '@cli-router/core/internal';
import type { PreparedFallback, RoutingContext } from './fallbacks.js';
import type { PreparedRoute } from './prepared-route.js';
import { routeEscalations, routesOf, routeStage, routeWarnings, type Routing } from './routing.js';
import { requireVars, varsUsedBy } from './vars.js';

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
