import { enforceStrict } from '@cli-router/core';
import type { Access, DroppedHint, OperationalKind, RouteSource } from '@cli-router/core';
import type { RunOptions } from './options.js';
import { prepareJob } from './prepare/job.js';
import type { Leg } from './prepare/leg.js';

interface LegPreview {
  readonly tool: string;
  readonly provider: string | null;
  readonly model: string | null;
  readonly effort: string | null;
  readonly command: readonly string[];
  readonly dropped: readonly DroppedHint[];
}

export interface RoutePreview extends LegPreview {
  readonly stage_id: string;
  readonly access: Access;
  readonly source: RouteSource;
  readonly depends_on: readonly string[];
  readonly fallbacks: readonly (LegPreview & { readonly on: readonly OperationalKind[] })[];
}

export interface Preview {
  readonly workflow: string;
  readonly routes: readonly RoutePreview[];
  readonly warnings: readonly string[];
}

/** Resolves a run exactly as `runWorkflow` would, and starts and writes nothing. */
export function previewRun(options: RunOptions): Preview {
  const { workflow, graph, routes, secrets, warnings } = prepareJob(options);
  enforceStrict(options.strict, warnings);
  const describe = ({ name, labels, command, dropped }: Leg): LegPreview => ({
    tool: name,
    ...labels,
    command: command.map((argument) => secrets.redact(argument)),
    dropped,
  });
  return {
    workflow: workflow.name,
    warnings,
    routes: graph.nodes.map((node) => {
      const { primary, fallbacks } = routes.of(node);
      return {
        stage_id: node.stage.id,
        ...describe(primary),
        access: node.stage.access,
        source: primary.route.source,
        depends_on: node.after,
        fallbacks: fallbacks.map((leg) => ({ ...describe(leg), on: leg.on })),
      };
    }),
  };
}
