import {
  OPERATIONAL_KINDS,
  ownFixLoop,
  providerTool,
  withRecommended,
  type Config,
  type Place,
  type Stage,
  type Workflow,
} from '@cli-router/core/internal';
import { installedProviders } from '@cli-router/workflow/internal';

const ATTEMPT_SECONDS = 3600;

/** The config that tasks run with, which makes up for nobody watching them. */
export function backlogConfig({ config, ...place }: Place & { readonly config: Config }): Config {
  const timed = installedProviders(place).map(
    (name) => [name, providerTool(name, name, { timeout_seconds: ATTEMPT_SECONDS })] as const,
  );
  const workflows = [...config.workflows].map(([name, own]) => [name, forTasks(own)] as const);
  const anyOther = [{ cli: 'auto', on: OPERATIONAL_KINDS }];
  const fallbacks = config.defaults.fallbacks ?? (takesAnyCli(config) ? anyOther : undefined);
  return withRecommended({
    ...config,
    defaults: { ...config.defaults, fallbacks },
    tools: new Map([...timed, ...config.tools]),
    workflows: new Map(workflows),
  });
}

/** A workflow that says nothing of command checks gets the project's. */
function forTasks(workflow: Workflow): Workflow {
  const stages = workflow.stages.map((stage) => ({
    ...stage,
    enabled: stage.inBacklog ?? stage.enabled,
  }));
  const hasChosen = stages.some(
    ({ enabled, checks, projectChecks }) =>
      enabled && (projectChecks !== undefined || checks.some(({ type }) => type === 'command')),
  );
  const adapt = (stage: Stage): Stage =>
    hasChosen ? requiringChange(stage) : { ...stage, projectChecks: true };
  return { ...workflow, stages: stages.map(adapt) };
}

/** The project's checks pass on an empty change, which a reviewer would then be paid to read. */
function requiringChange(stage: Stage): Stage {
  const { id, access, checks, projectChecks, onReject } = stage;
  if (!projectChecks || access !== 'edit' || checks.some(({ type }) => type === 'changed'))
    return stage;
  return {
    ...stage,
    checks: [{ type: 'changed' }, ...checks],
    onReject: onReject ?? ownFixLoop(id),
  };
}

/** Where the config names no CLI, one that a flag or a task names is only the first choice. */
function takesAnyCli({ defaults, route, roles, workflows }: Config): boolean {
  const ofWorkflows = [...workflows.values()].flatMap(({ route, stages }) => [
    route,
    ...stages.map(({ pin }) => pin),
  ]);
  const levels = [route, ...roles.values(), ...ofWorkflows];
  return defaults.autoFallback && levels.every(({ cli }) => cli === undefined);
}
