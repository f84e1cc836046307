import {
  RouterError,
  type Config,
  type Place,
  type Stage,
  type Workflow,
} from '@cli-router/core/internal';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { routeEscalations, routesOf, routeStage, routeWarnings } from '../prepare/routing.js';

export interface AuditedRoute {
  readonly workflow: string;
  readonly stage_id: string;
  /** `null` when the stage names no CLI and none is installed. */
  readonly tool: string | null;
  /** The built-in provider behind it, if any. */
  readonly provider: string | null;
  readonly model: string | null;
  readonly fallback: boolean;
  /** Why its program cannot start; `null` if it can. */
  readonly problem: string | null;
}

export interface Audit {
  readonly routes: readonly AuditedRoute[];
  /** Hints that cannot be honoured, whatever is installed. */
  readonly warnings: readonly string[];
}

/** Looks at every route of the enabled stages. What is not installed is reported, not thrown. */
export function auditRoutes(config: Config, workflows: Iterable<Workflow>, place: Place): Audit {
  const routes: AuditedRoute[] = [];
  const warnings = new Set<string>();
  for (const workflow of workflows) {
    const context = { config, workflow, vars: config.vars, cwd: place.cwd, env: place.env };
    const candidatesOf = (stage: Stage): PreparedRoute[] => {
      const start = workflow.stages.find(({ id }) => id === stage.onReject?.retryFrom);
      if (stage.race) {
        const { entries, pick } = stage.race;
        const pins = [...entries, ...(typeof pick === 'string' ? [] : [pick.judge])];
        return pins.map((pin) => routeStage({ ...stage, pin }, context).primary);
      }
      const escalations = start && !start.race ? routeEscalations(stage, start, context) : [];
      return [
        ...routesOf(routeStage(stage, context)),
        ...escalations.map(({ primary }) => primary),
      ];
    };
    for (const stage of workflow.stages.filter(({ enabled }) => enabled)) {
      const where = { workflow: workflow.name, stage_id: stage.id };
      try {
        const candidates = candidatesOf(stage);
        for (const warning of routeWarnings(stage, candidates)) warnings.add(warning);
        for (const { name, provider, labels, route, whyMissing } of candidates) {
          routes.push({
            ...where,
            tool: name,
            provider: provider?.name ?? null,
            model: labels.model,
            fallback: route.source === 'fallback',
            problem: whyMissing() ?? null,
          });
        }
      } catch (error) {
        if (!(error instanceof RouterError)) throw error;
        routes.push({
          ...where,
          tool: null,
          provider: null,
          model: null,
          fallback: false,
          problem: error.message,
        });
      }
    }
  }
  return { routes, warnings: [...warnings] };
}
