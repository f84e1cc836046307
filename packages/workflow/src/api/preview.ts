import {
  enforceStrict,
  type Access,
  type DroppedHint,
  type GraphNode,
  type OperationalKind,
  type RouteSource,
} from '@cli-router/core/internal';
import type { RunOptions } from '../options/host.js';
import type { RunCommands } from '../prepare/commands.js';
import { orderRoutes, type RouteOrder } from '../prepare/route-order.js';
import { prepareRun } from '../prepare/prepare-run.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';

interface ToolPreview {
  readonly tool: string;
  readonly provider: string | null;
  readonly model: string | null;
  readonly effort: string | null;
  readonly command: readonly string[];
  readonly dropped: readonly DroppedHint[];
}

export interface RoutePreview extends ToolPreview {
  readonly stage_id: string;
  /** Names an entry or the judge of the stage's race, each of which has a route. */
  readonly race_key?: string;
  readonly access: Access;
  readonly source: RouteSource;
  /** Why an `auto` route would go to this tool now. */
  readonly chosen_because?: string;
  readonly depends_on: readonly string[];
  readonly fallbacks: readonly (ToolPreview & { readonly on: readonly OperationalKind[] })[];
}

export interface Preview extends RunCommands {
  readonly workflow: string;
  readonly routes: readonly RoutePreview[];
  readonly warnings: readonly string[];
}

/** Resolves a run exactly as `runWorkflow` would, and starts and writes nothing. */
export function previewRun(options: RunOptions): Preview {
  const prepared = prepareRun(options);
  const { workflow, graph, routes, commands, secrets, warnings } = prepared;
  enforceStrict(options.strict, warnings);
  const describe = ({ name, labels, command, dropped }: PreparedRoute): ToolPreview => ({
    tool: name,
    ...labels,
    command: command.map((argument) => secrets.redact(argument)),
    dropped,
  });
  const orders = new Map<GraphNode, RouteOrder>();
  const coderOf = (coder: GraphNode): string => {
    const { name, labels } = orderOf(coder).first;
    return labels.provider ?? name;
  };
  const orderOf = (node: GraphNode): RouteOrder => {
    const order =
      orders.get(node) ?? orderRoutes(prepared, node, routes.of(node).primary, { coderOf });
    orders.set(node, order);
    return order;
  };
  return {
    workflow: workflow.name,
    warnings,
    ...secrets.redactAll(commands),
    routes: graph.nodes
      .flatMap((node) => graph.workersOf(node))
      .map((node) => {
        const { first: primary, fallbacks, reason } = orderOf(node);
        return {
          stage_id: node.stage.id,
          ...(node.raceOf && { race_key: node.key }),
          ...describe(primary),
          access: node.stage.access,
          source: primary.route.source,
          ...(reason !== undefined && { chosen_because: reason }),
          depends_on: node.after,
          fallbacks: fallbacks.map((route) => ({ ...describe(route), on: route.on })),
        };
      }),
  };
}
