import path from 'node:path';
import { readChecks } from '../config/check.js';
import { readBudget } from '../config/defaults.js';
import { readFallbacks, readHints } from '../config/hints.js';
import { InputFiles, Scope } from '../config/scope.js';
import { checkStages, type PlacedStage } from '../config/stage-rules.js';
import { readStage } from '../config/stage.js';
import type { Config, Stage, Workflow } from '../config/types.js';
import { slug } from '../graph/select.js';
import { displayPath, resolvePath, type Place } from '../paths.js';
import { conformPlan } from '../schema/conform.js';
import type { RawPlan, RawPlanStage, RawStep } from '../schema/raw.js';
import { Problems } from '../yaml/problems.js';
import { parseSourceFile, readSource } from '../yaml/source-file.js';

/** A plan file, compiled to a workflow. */
export interface Plan extends Workflow {
  /** The file's absolute path; `undefined` if it came from a stream. */
  readonly path: string | undefined;
  readonly text: string;
  readonly maxAgents: number | undefined;
  readonly budget: number | undefined;
  readonly warnings: readonly string[];
}

export interface LoadPlanOptions extends Place {
  /** A path, or a stream such as stdin. */
  readonly from: string | AsyncIterable<Uint8Array>;
  /** The config whose tools the plan may name. */
  readonly config: Config;
}

/** @throws {RouterError} with every problem of the plan, each on a line of its own. */
export async function loadPlan({ from, config, ...place }: LoadPlanOptions): Promise<Plan> {
  const file = typeof from === 'string' ? resolvePath(from, place) : undefined;
  const origin = { source: file ?? 'stdin', name: file ? displayPath(file, place.cwd) : 'stdin' };
  const text = await readSource(origin, typeof from === 'string' ? undefined : from);
  const source = parseSourceFile(text, origin);
  const problems = new Problems(source);
  const raw = conformPlan(source.value, problems);
  const scope = new Scope({
    problemsAt: () => problems,
    inputFiles: new InputFiles(place),
    tools: new Set(config.tools.keys()),
    roles: new Set(config.roles.keys()),
  });
  return {
    name: raw.name ?? path.parse(file ?? 'plan').name,
    path: file,
    text: source.text,
    route: readHints(raw, scope),
    fallbacks: readFallbacks(raw, scope),
    stages: compileSteps(raw, scope),
    maxAgents: raw.max_agents,
    budget: readBudget(raw.budget),
    warnings: Problems.settle([problems]),
  };
}

/** What a name in `depends_on` or `retry_from` stands for. */
interface Target {
  readonly steps: readonly string[];
  /** The steps whose end is the end of them all. */
  readonly last: readonly string[];
}

interface Group extends Target {
  readonly raw: RawPlanStage;
  readonly scope: Scope;
}

/** Flattens a plan's stages of steps into the stages of a workflow. */
function compileSteps(plan: RawPlan, scope: Scope): Stage[] {
  const groups = (plan.stages ?? []).flatMap((raw, index): Group => {
    const steps = raw.steps.flatMap((step, n) => stepId(raw, step, n));
    const last = raw.parallel ? steps : steps.slice(-1);
    return { raw, steps, last, scope: scope.at('stages', index) };
  });
  const targets = indexTargets(groups);
  const lookUp = (names: readonly string[] | undefined, at: Scope): Target[] | undefined =>
    names?.flatMap((name, index) => {
      const target = targets.get(name);
      if (!target) at.at(index).unknown('stage', name, () => targets.keys());
      return target ?? [];
    });

  const placed = groups.flatMap((group, index) => {
    const groupScope = group.scope.at('depends_on');
    const declared = lookUp(group.raw.depends_on, groupScope);
    const entry = (declared ?? [groups[index - 1] ?? []].flat()).flatMap(({ last }) => last);
    let previous = entry;
    return group.raw.steps.flatMap((step, n): PlacedStage => {
      const at = group.scope.at('steps', n);
      const own = lookUp(step.depends_on, at.at('depends_on'));
      const stage = readStep(plan, group.raw, step, n, at);
      const after = own ? [...entry, ...own.flatMap(({ last }) => last)] : previous;
      if (!group.raw.parallel) previous = [stage.id];
      const loop = stage.onReject;
      const retryFrom = loop && (targets.get(loop.retryFrom)?.steps[0] ?? loop.retryFrom);
      return {
        scope: at,
        dependencyScope: own ? at.at('depends_on') : groupScope,
        stage: {
          ...stage,
          after: [...new Set(after)],
          needs: [...(declared ?? []), ...(own ?? [])].flatMap(({ steps }) => steps),
          onReject: loop && { ...loop, retryFrom: retryFrom ?? stage.id },
        },
      };
    });
  });
  checkStages(placed);
  return placed.map(({ stage }) => stage);
}

function stepId(stage: RawPlanStage, step: RawStep, index: number): string {
  return step.id ?? `${slug(stage.name)}-${index + 1}`;
}

function indexTargets(groups: readonly Group[]): Map<string, Target> {
  const targets = new Map<string, Target>();
  const names = new Set<string>();
  for (const group of groups) {
    const { name } = group.raw;
    if (names.has(name)) group.scope.at('name').error(`the stage name '${name}' is used twice.`);
    names.add(name);
    targets.set(name, group);
  }
  for (const id of groups.flatMap(({ steps }) => steps)) {
    if (!targets.has(id)) targets.set(id, { steps: [id], last: [id] });
  }
  return targets;
}

function readStep(plan: RawPlan, group: RawPlanStage, step: RawStep, n: number, at: Scope): Stage {
  if ((step.title ?? step.goal) === undefined) at.error("needs 'title'.");
  const stage = readStage({ ...step, id: stepId(group, step, n) }, at);
  return {
    ...stage,
    group: group.name,
    title: step.title ?? step.goal,
    briefing: briefStep(plan, group, step),
    checks: [...readChecks(step.completion_signals, at.at('completion_signals')), ...stage.checks],
  };
}

/** What an agent needs to know to do one step, as Markdown. */
function briefStep(plan: RawPlan, stage: RawPlanStage, step: RawStep): string {
  return [
    plan.name && `# Plan: ${plan.name}`,
    plan.description,
    bullets('Constraints:', plan.constraints),
    bullets('Read these files for context:', plan.context_files),
    `## Stage: ${stage.name}`,
    stage.description,
    `## Your step: ${step.title ?? step.goal ?? ''}`,
    step.title && step.goal,
    step.role && `Your role: ${step.role}`,
    step.description,
    bullets('Files:', step.files),
  ]
    .map((paragraph) => paragraph?.trim())
    .filter(Boolean)
    .join('\n\n');
}

function bullets(heading: string, items: readonly string[] = []): string {
  return items.length > 0 ? [heading, ...items.map((item) => `- ${item.trim()}`)].join('\n') : '';
}
