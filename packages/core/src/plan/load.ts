import path from 'node:path';
import { readBudget } from '../config/defaults.js';
import { readFallbacks, readHints } from '../config/hints.js';
import { InputFiles, Scope } from '../config/scope.js';
import type { Config, Workflow } from '../config/types.js';
import { displayPath, resolvePath, type Place } from '../paths.js';
import { conformPlan } from '../schema/conform.js';
import { Problems } from '../yaml/problems.js';
import { parseSourceFile, readSource } from '../yaml/source-file.js';
import { compileSteps } from './compile.js';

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
