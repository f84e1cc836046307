import { normaliseHints } from '../config/hints.js';
import { providerTool } from '../config/tool.js';
import type { Config, Fallback, Role, RouteHints, Stage, Tool, Workflow } from '../config/types.js';
import { RouterError } from '../error.js';
import { didYouMean } from '../text/suggest.js';
import {
  ALL_PROVIDER_NAMES,
  isProviderName,
  OPERATIONAL_KINDS,
  type ProviderName,
} from '../vocabulary.js';

export type RouteSource =
  'pin' | 'flag' | 'default' | 'role' | 'config' | 'auto' | 'fallback' | 'escalation';

/** The tool for an attempt, and the model and effort that were asked of it. */
export interface Route {
  readonly tool: Tool;
  readonly model: string | undefined;
  readonly effort: string | undefined;
  readonly source: RouteSource;
}

export interface RouteContext {
  readonly config: Config;
  readonly workflow: Workflow;
  /** `--cli`, `--model` and `--effort`. */
  readonly flags?: RouteHints | undefined;
  /** `--fallback`. */
  readonly fallbackFlag?: readonly string[] | undefined;
  /** Finds the first installed provider. It is asked only when no level names a CLI. */
  readonly detect: () => ProviderName;
}

export function resolveRoute(stage: Stage, context: RouteContext): Route {
  const { config, workflow, flags = {} } = context;
  const levels: (readonly [RouteSource, RouteHints])[] = [
    ['pin', stage.pin],
    ['flag', normaliseHints(flags)],
    ['default', workflow.route],
    ['role', roleOf(stage, config)],
    ['config', config.route],
  ];
  const [source, chosen] = levels.find(([, { cli }]) => cli !== undefined) ?? ['auto', {}];
  const cli = chosen.cli ?? context.detect();
  // A model belongs to the CLI that it was chosen for, so a level that names another has no say.
  const applicable = levels.map(([, hints]) => hints).filter((hints) => (hints.cli ?? cli) === cli);
  const first = (field: 'model' | 'effort'): string | undefined =>
    applicable.find((hints) => hints[field] !== undefined)?.[field];
  return routeTo(config, { cli, model: first('model'), effort: first('effort') }, source);
}

function roleOf({ role }: Stage, config: Config): Role {
  return (role === undefined ? undefined : config.roles.get(role)) ?? {};
}

/** The route to a named tool; what the hints leave unset comes from the tool itself. */
export function routeTo(
  config: Config,
  { cli, model, effort }: RouteHints & { readonly cli: string },
  source: RouteSource,
): Route {
  const found = findTool(config, cli);
  const idleTimeoutSeconds = found.idleTimeoutSeconds ?? config.defaults.idleTimeoutSeconds;
  const tool = { ...found, idleTimeoutSeconds };
  return { tool, model: model ?? tool.model, effort: effort ?? tool.effort, source };
}

/** A configured tool if there is one, else a built-in provider. */
function findTool(config: Config, name: string): Tool {
  const tool = config.tools.get(name);
  if (tool) return tool;
  if (isProviderName(name)) return providerTool(name, name, {});
  const suggestion = didYouMean(name, [...config.tools.keys(), ...ALL_PROVIDER_NAMES]);
  throw new RouterError('usage', `Unknown tool: ${name}.${suggestion}`);
}

/**
 * What may follow a stage's route: the nearest list, whole. The entry `auto` is still in it,
 * since what it stands for depends on what is installed.
 */
export function resolveFallbacks(
  stage: Stage,
  primary: Route,
  { config, workflow, fallbackFlag }: Omit<RouteContext, 'detect'>,
): readonly Fallback[] {
  if (stage.fallbacks.length > 0 || stage.neverFallsBack) return stage.fallbacks;
  const isDetected = primary.source === 'auto' && config.defaults.autoFallback;
  const shared =
    fallbackFlag?.map(onAnyFailure) ??
    workflow.fallbacks ??
    roleOf(stage, config).fallbacks ??
    config.defaults.fallbacks ??
    (isDetected ? [onAnyFailure('auto')] : []);
  // A list for many stages may well name the tool that has just failed this one.
  return shared.filter(
    ({ cli, model, effort }) => cli !== primary.tool.name || (model ?? effort) !== undefined,
  );
}

function onAnyFailure(cli: string): Fallback {
  return { cli, on: OPERATIONAL_KINDS };
}
