import { RouterError, type Graph, type GraphNode } from '@cli-router/core';
import type { PreparedRoute } from './prepared-route.js';
import { routeWarnings, routeEscalations, routeStage } from './routing.js';
import type { Routing, RoutingContext } from './routing.js';

/** Every route that a run may take, resolved before anything starts. */
export class RouteTable {
  readonly warnings: string[] = [];
  readonly #routings = new Map<GraphNode, Routing>();
  readonly #escalations = new Map<string, readonly PreparedRoute[]>();

  /** @throws {RouterError} if a stage that is still to run needs a provider that is not installed. */
  constructor(graph: Graph, context: RoutingContext, isFinished: (node: GraphNode) => boolean) {
    const missing = new Map<string, string>();
    for (const node of graph.nodes) {
      const { stage } = node;
      const { primary, fallbacks } = routeStage(stage, context);
      const [start] = graph.loopOf(node);
      const escalations = start ? routeEscalations(stage, start.stage, context) : [];
      for (const prepared of isFinished(node) ? [] : [primary, ...escalations]) {
        const why = whyUnavailable(prepared);
        if (why && !missing.has(why))
          missing.set(why, `Stage '${stage.id}' needs ${prepared.name}`);
      }
      const usable = fallbacks.filter((prepared) => {
        const why = whyUnavailable(prepared);
        if (why) this.warnings.push(`the fallback ${prepared.name} is skipped: ${why}`);
        return why === undefined;
      });
      if (stage.onReject && !start) {
        this.warnings.push(
          `stage '${stage.id}' has no fix loop: '${stage.onReject.retryFrom}' does not run before it`,
        );
      }
      this.warnings.push(...routeWarnings(stage, [primary, ...usable, ...escalations]));
      this.#routings.set(node, { primary, fallbacks: usable });
      this.#escalations.set(node.key, escalations);
    }
    if (missing.size > 0) {
      const lines = [...missing].map(([why, who]) => `${who}, but ${why}`);
      throw new RouterError('not_installed', lines.join('\n'));
    }
  }

  of(node: GraphNode): Routing {
    const routing = this.#routings.get(node);
    if (!routing) throw new Error(`'${node.key}' is not in this run`);
    return routing;
  }

  /** The route after a gate's n-th rejection; the last entry repeats. */
  escalation(gateKey: string, rejections: number): PreparedRoute | undefined {
    return this.#escalations.get(gateKey)?.slice(0, rejections).at(-1);
  }

  all(): PreparedRoute[] {
    const routed = [...this.#routings.values()].map(({ primary, fallbacks }) => [
      primary,
      ...fallbacks,
    ]);
    return [...routed, ...this.#escalations.values()].flat();
  }
}

/** A hand-written command is not looked for: an earlier stage may build it, and 127 is its contract. */
function whyUnavailable(prepared: PreparedRoute): string | undefined {
  return prepared.route.tool.kind === 'provider' ? prepared.whyMissing() : undefined;
}
