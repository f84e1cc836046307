import {
  enforceStrict,
  type Access,
  type DroppedHint,
  type OperationalKind,
  type RouteSource,
} from '@cli-router/core/internal';
import type { RunOptions } from '../options/host.js';
import type { RunCommands } from '../prepare/commands.js';
import { preferOthers } from '../prepare/fallbacks.js';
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
  const { workflow, graph, routes, commands, secrets, warnings } = prepareRun(options);
  enforceStrict(options.strict, warnings);
  const describe = ({ name, labels, command, dropped }: PreparedRoute): ToolPreview => ({
    tool: name,
    ...labels,
    command: command.map((argument) => secrets.redact(argument)),
    dropped,
  });
  return {
    workflow: workflow.name,
    warnings,
    ...secrets.redactAll(commands),
    routes: graph.nodes
      .flatMap((node) => graph.workersOf(node))
      .map((node) => {
        const { primary, fallbacks: listed } = routes.of(node);
        const coders = (): string[] =>
          graph.nodes
            .filter((other) => other.stage.access === 'edit' && graph.leadsTo(other, node))
            .map((other) => routes.of(other).primary)
            .map(({ name, labels }) => labels.provider ?? name);
        const fallbacks = preferOthers(node.stage, listed, coders, options);
        return {
          stage_id: node.stage.id,
          ...(node.raceOf && { race_key: node.key }),
          ...describe(primary),
          access: node.stage.access,
          source: primary.route.source,
          depends_on: node.after,
          fallbacks: fallbacks.map((prepared) => ({ ...describe(prepared), on: prepared.on })),
        };
      }),
  };
}
