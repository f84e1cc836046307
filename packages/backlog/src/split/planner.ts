import {
  findWorkflow,
  isMapping,
  parseConfig,
  RouterError,
  type Config,
  type Place,
  type RouteHints,
} from '@cli-router/core/internal';
import { listProviders } from '@cli-router/workflow/internal';
import type { TaskWorkflows } from '../prepare/workflows.js';

export const SPLIT_WORKFLOW = 'split';

/** A config with one more workflow: a read-only stage, routed as the default workflow's planner or first stage is. */
export function withPlanner(config: Config, flags: RouteHints | undefined): Config {
  const stages = [
    { id: 'planner', access: 'read-only', updates_plan: false, input_template: '{user_prompt}' },
  ];
  const bare = findWorkflow(
    parseConfig(JSON.stringify({ workflows: { [SPLIT_WORKFLOW]: { stages } } }), 'split'),
    SPLIT_WORKFLOW,
  );
  const usual = config.workflows.get('default');
  const model = usual?.stages.find(({ id }) => id === 'planner') ?? usual?.stages[0];
  const routing = model && {
    role: model.role,
    fallbacks: model.fallbacks,
    pin: flags?.cli === undefined ? model.pin : {},
  };
  const workflow = {
    ...usual,
    name: bare.name,
    route: usual?.route ?? {},
    stages: bare.stages.map((stage) => ({ ...stage, ...routing })),
  };
  return { ...config, workflows: new Map(config.workflows).set(SPLIT_WORKFLOW, workflow) };
}

/** The tools and installed providers on which a task could run. */
export function usableRoutes(
  place: Place & { readonly config: Config },
  workflows: TaskWorkflows,
): string[] {
  const installed = listProviders(place)
    .filter((provider) => provider.detected && provider.path !== undefined)
    .map(({ name }) => name);
  const own = place.config.layers.flatMap(({ text, values }) =>
    text !== undefined && isMapping(values.tools) ? Object.keys(values.tools) : [],
  );
  return [...new Set([...own, ...installed])].filter((cli) => {
    try {
      return Boolean(workflows.planOf({ route: { cli } }));
    } catch (error) {
      if (error instanceof RouterError) return false;
      throw error;
    }
  });
}
