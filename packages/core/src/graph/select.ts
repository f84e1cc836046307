import type { Config, Stage, Workflow } from '../config/types.js';
import { RouterError } from '../error.js';
import { didYouMean } from '../text/suggest.js';

export interface Selection {
  /** `plan` is the planner alone, and `implement` what comes after it. */
  readonly command: 'run' | 'plan' | 'implement';
  /** Stage ids, or a plan's stage names, in the order to run them; overrides `command`. */
  readonly stages?: readonly string[] | undefined;
}

export function findWorkflow(config: Config, name: string): Workflow {
  const workflow = config.workflows.get(name);
  if (workflow) return workflow;
  const suggestion = didYouMean(name, config.workflows.keys());
  throw new RouterError('usage', `Unknown workflow: ${name}.${suggestion}`);
}

export function selectStages(workflow: Workflow, { command, stages: names }: Selection): Stage[] {
  const { stages } = workflow;
  const planner = Math.max(
    stages.findIndex(({ id }) => id === 'planner'),
    0,
  );
  const selected =
    names?.flatMap((name) => stagesNamed(name, workflow)) ??
    (command === 'plan'
      ? stages.slice(planner, planner + 1)
      : stages.slice(command === 'implement' ? planner + 1 : 0).filter(({ enabled }) => enabled));
  if (selected.length > 0) return selected;
  throw new RouterError(
    'usage',
    `Workflow '${workflow.name}' has no enabled stages to ${command}.`,
  );
}

function stagesNamed(name: string, { stages, name: workflow }: Workflow): Stage[] {
  const byId = stages.filter(({ id }) => id === name);
  if (byId.length > 0) return byId;
  const steps = stages.filter(({ group }) => group !== undefined && slug(group) === slug(name));
  if (steps.length > 0) return steps.filter(({ enabled }) => enabled);
  const known = stages.flatMap(({ id, group }) => [id, group ?? []].flat());
  throw new RouterError(
    'usage',
    `Unknown stage '${name}' in '${workflow}'.${didYouMean(name, known)}`,
  );
}

export function slug(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-') ?? 'stage';
}
