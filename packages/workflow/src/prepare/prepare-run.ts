import {
  didYouMean,
  findWorkflow,
  Graph,
  normaliseHints,
  readOptions,
  ROUTE_OPTIONS,
  routeTo,
  RUN_SETTINGS,
  START_OPTIONS,
  type Config,
  type GraphNode,
  type Selection,
  type Workflow,
} from '@cli-router/core/internal';
import type { RunOptions } from '../options/host.js';
import { withCommands } from './commands.js';
import { isGuarded, isReviewer } from './guards.js';
import { existingPlan, requestBehind, withPlanAt } from './plan-file.js';
import { tellsSpending } from './prepared-route.js';
import type { PreparedRun } from './prepared-run.js';
import { requireRaceable, withRace } from './race.js';
import { isAuto, RouteTable } from './routing.js';
import { Secrets } from './secrets.js';

/** What a caller other than `runWorkflow` already knows. */
interface Resolved {
  readonly workflow?: Workflow;
  readonly planFile?: string;
  readonly warnings?: readonly string[];
  readonly isFinished?: (node: GraphNode) => boolean;
}

export function prepareRun(options: RunOptions, known: Resolved = {}): PreparedRun {
  const { config, plan, command = 'run', editRoute, strict, cwd, env } = options;
  const start = readOptions(START_OPTIONS, options);
  const flags = readOptions(ROUTE_OPTIONS, options.route ?? {});
  const settings = { ...readOptions(RUN_SETTINGS, options), route: flags, editRoute, strict };
  const { defaults } = config;
  const selection: Selection = { command, stages: start.stages };
  const declared = known.workflow ?? plan ?? findWorkflow(config, start.workflow ?? 'default');
  const { workflow: checked, commands, projectChecks } = withCommands(declared, selection, options);
  const worktreeSetup = commands.setup?.command;
  const workflow = withEditRole(
    withRace(withPlanAt(checked, known.planFile), selection, settings.race, config),
    editRoute?.role,
  );
  const graph = new Graph(workflow, selection);
  for (const { stage } of graph.nodes) requireRaceable(stage);
  const planFile =
    known.planFile ??
    (command === 'implement' ? existingPlan(workflow, options) : defaults.planFile);
  // A misspelt name is refused even if every stage pins its own.
  for (const cli of [normaliseHints(flags).cli ?? [], settings.fallback ?? []].flat()) {
    if (!isAuto(cli, options)) routeTo(config, { cli }, 'flag');
  }
  const vars = new Map([...config.vars, ...Object.entries(settings.vars ?? {})]);
  const given = { flags, editFlags: editRoute, fallbackFlag: settings.fallback };
  const context = { ...given, config, workflow, vars, cwd, env };
  const routes = new RouteTable(graph, context, known.isFinished ?? (() => false));
  const budget = settings.budget ?? plan?.budget ?? defaults.budget;
  const jobs = settings.jobs ?? plan?.maxAgents ?? defaults.maxParallel;

  const warnings = [...config.warnings, ...(plan?.warnings ?? []), ...(known.warnings ?? [])];
  const secrets = new Secrets(config, env, cwd);
  const remembered = options.prompt === undefined && command === 'implement';
  const saved = (remembered ? requestBehind(planFile, options) : undefined) ?? '';
  const prompt = options.prompt ?? secrets.restore(saved, (warning) => warnings.push(warning));
  // An unset shell variable is the usual cause. A workflow may need no request, so it is no error.
  const isNeeded =
    !plan && graph.nodes.some(({ stage }) => stage.template.includes('{user_prompt}'));
  if (isNeeded && (remembered || options.prompt !== undefined) && prompt.trim() === '')
    warnings.push('{user_prompt} is empty');
  const prepared: PreparedRun = {
    host: { ...options, config: { ...config, defaults: { ...defaults, worktreeSetup } } },
    settings,
    command,
    workflow,
    plan,
    selection: start.stages,
    graph,
    commands,
    projectChecks,
    routes,
    secrets,
    prompt,
    vars,
    planFile,
    onBranch: start.worktree ?? false,
    needsGit: needOfGit(graph, config),
    jobs,
    budget,
    warnings,
  };
  const all = [...warnings, ...routes.warnings, ...ineffectiveSettings(prepared)];
  return { ...prepared, warnings: [...new Set(all.map((warning) => secrets.redact(warning)))] };
}

function withEditRole(workflow: Workflow, role: string | undefined): Workflow {
  if (role === undefined) return workflow;
  const stages = workflow.stages.map((stage) =>
    stage.access === 'edit' ? { ...stage, role } : stage,
  );
  return { ...workflow, stages };
}

function needOfGit({ nodes }: Graph, config: Config): PreparedRun['needsGit'] {
  if (nodes.some(({ stage }) => stage.race !== undefined || isGuarded(stage, config)))
    return 'required';
  const showsChange = ({ stage }: GraphNode): boolean =>
    /\{(?:diff|changed_files)\}/.test(stage.template) ||
    (config.defaults.briefing !== false && isReviewer(stage));
  return nodes.some(showsChange) ? 'wanted' : undefined;
}

/** Warnings about what the user asked for, and will not get. */
function ineffectiveSettings(prepared: PreparedRun): string[] {
  return [blindBudget, blindReserve, idleRestore, unusedFlags, unusedFallbacks, unusedVars].flatMap(
    (find) => find(prepared),
  );
}

function blindBudget({ budget, routes }: PreparedRun): string[] {
  return (budget === undefined ? [] : routes.all())
    .filter((route) => !tellsSpending(route))
    .map(({ name }) => `the budget cannot see ${name}, which reports neither tokens nor cost`);
}

function blindReserve({ host, settings, routes }: PreparedRun): string[] {
  const reserve = settings.reserve ?? (host.unattended && host.config.defaults.reserve);
  return (reserve ? routes.all() : [])
    .filter(({ provider }) => !provider?.tellsQuota)
    .map(({ name }) => `no reserve is kept of ${name}, whose quota is unknown`);
}

function idleRestore({ graph, host }: PreparedRun): string[] {
  const { onFallback, trackChanges } = host.config.defaults;
  const restores = graph.nodes.some(({ stage }) => (stage.onFallback ?? onFallback) === 'restore');
  return restores && !trackChanges
    ? ["'on_fallback: restore' has no effect without 'track_changes: true'"]
    : [];
}

function unusedFlags({ graph, routes, settings }: PreparedRun): string[] {
  const taken = graph.nodes.map((node) => routes.of(node).primary.route);
  return (['cli', 'model', 'effort'] as const).flatMap((field) => {
    const wanted = normaliseHints(settings.route ?? {})[field];
    const isTaken = taken.some(
      (route) => (field === 'cli' ? route.tool.name : route[field]) === wanted,
    );
    return wanted === undefined || isTaken
      ? []
      : `--${field} ${wanted} has no effect: every stage pins its own route`;
  });
}

function unusedFallbacks({ graph, settings }: PreparedRun): string[] {
  const isTaken = graph.nodes.some(({ stage }) => !stage.fallbacks.length && !stage.neverFallsBack);
  return settings.fallback && !isTaken
    ? ["--fallback has no effect: every stage has its own 'fallback_tools'"]
    : [];
}

function unusedVars({ routes, settings }: PreparedRun): string[] {
  return Object.keys(settings.vars ?? {})
    .filter((name) => !routes.vars.has(name))
    .map(
      (name) =>
        `--var ${name} has no effect: nothing uses {vars.${name}}.${didYouMean(name, routes.vars)}`,
    );
}
