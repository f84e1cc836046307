import {
  ALL_PROVIDER_NAMES,
  isProviderName,
  PROVIDER_NAMES,
  routeTo,
  type Config,
  type ProviderName,
  type ProviderTool,
  type Route,
} from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';
import { previewLaunch, type RoutePlace } from '../prepare/prepared-route.js';
import { examineSandbox, type SandboxHealth } from '../sandbox/choose.js';
import { checkLogin, examineProvider, type ProviderHealth } from '../setup/examine.js';
import type { ProbeOptions } from '../setup/probe.js';
import { auditRoutes, type Audit } from './audit.js';
import { probeRoute, type ToolProbe } from './probe-route.js';

/** A tool that the check of its provider does not speak for, such as a second account. */
export interface ToolHealth extends Pick<ProviderHealth, 'path' | 'logged_in'> {
  readonly tool: string;
  readonly provider: ProviderName;
}

export type Finding =
  | ({ readonly type: 'provider' } & ProviderHealth)
  | ({ readonly type: 'tool' } & ToolHealth)
  | ({ readonly type: 'probe' } & ToolProbe);

export interface DiagnoseOptions extends ProbeOptions {
  /** Without one, only the providers are examined. */
  readonly config?: Config | undefined;
  /** Sends a short prompt to each installed provider, and to each of `tools`. This is billed. */
  readonly probe?: boolean | undefined;
  /** Asks for their models even the CLIs that take seconds to list them. */
  readonly allModels?: boolean | undefined;
  /** Gets each finding as soon as it is known. */
  readonly onFinding?: ((finding: Finding) => void) | undefined;
}

export interface Diagnosis extends Audit {
  readonly providers: readonly ProviderHealth[];
  readonly tools: readonly ToolHealth[];
  readonly probes: readonly ToolProbe[];
  /** `null` without a config. */
  readonly sandbox: SandboxHealth | null;
}

/** Looks at every provider, account and route, all at once. */
export async function diagnose(options: DiagnoseOptions): Promise<Diagnosis> {
  const { config, probe, allModels, onFinding } = options;
  const audit = config
    ? auditRoutes(config, config.workflows.values(), options)
    : { routes: [], warnings: [] };
  const ownTools = config ? toolsWithOwnSetUp(config) : [];

  const probeIfAsked = async (name: string, path: string | null): Promise<ToolProbe[]> => {
    if (!probe || !config || path === null) return [];
    const result = await probeRoute(routeOf(config, audit, name), config, options);
    onFinding?.({ type: 'probe', ...result });
    return [result];
  };
  const providers = providersToExamine(audit).map(async (name) => {
    const health = await examineProvider(name, { ...options, quick: !allModels });
    onFinding?.({ type: 'provider', ...health });
    const isShadowed = ownTools.some((tool) => tool.name === name);
    return { health, probes: isShadowed ? [] : await probeIfAsked(name, health.path) };
  });
  const tools = ownTools.map(async (tool) => {
    const health = await examineTool(tool, { ...options, vars: config?.vars ?? new Map() });
    onFinding?.({ type: 'tool', ...health });
    return { health, probes: await probeIfAsked(tool.name, health.path) };
  });

  const [ofProviders, ofTools] = await Promise.all([Promise.all(providers), Promise.all(tools)]);
  return {
    ...audit,
    sandbox: config ? await examineSandbox({ ...options, config }) : null,
    providers: ofProviders.map(({ health }) => health),
    tools: ofTools.map(({ health }) => health),
    probes: [...ofProviders, ...ofTools].flatMap(({ probes }) => probes),
  };
}

/** Asking one that is neither detected nor named might start an unrelated program of its name. */
function providersToExamine({ routes }: Audit): ProviderName[] {
  const wanted = new Set([...PROVIDER_NAMES, ...routes.map(({ provider }) => provider)]);
  return ALL_PROVIDER_NAMES.filter((name) => wanted.has(name));
}

/** Those with their own program or environment, or with the name of another provider. */
function toolsWithOwnSetUp({ tools }: Config): ProviderTool[] {
  return [...tools.values()]
    .filter((tool) => tool.kind === 'provider')
    .filter(({ name, provider, executable, environment: { mode, set, unset } }) => {
      const hasOwnVariables = mode !== 'inherit' || Object.keys(set).length + unset.length > 0;
      const hidesAnother = name !== provider && isProviderName(name);
      return hasOwnVariables || hidesAnother || executable !== undefined;
    });
}

async function examineTool(
  tool: ProviderTool,
  options: ProbeOptions & RoutePlace,
): Promise<ToolHealth> {
  const route = { tool, model: undefined, effort: undefined, source: 'pin' } as const;
  const { command, cwd, env } = previewLaunch(route, 'edit', options);
  const own = { cwd, env, signal: options.signal };
  const path = findProgram(command[0] ?? '', own);
  const { name, provider } = tool;
  return {
    tool: name,
    provider,
    path: path ?? null,
    logged_in: await checkLogin(provider, path, own),
  };
}

/** On the model that the config gives it, since its default may be one that the user lacks. */
function routeOf(config: Config, { routes }: Audit, cli: string): Route {
  const model =
    routes.find(({ tool, model }) => tool === cli && model !== null)?.model ?? undefined;
  // A hand-written command may have a provider's name, and is never probed.
  const tools = config.tools.get(cli)?.kind === 'command' ? new Map<string, never>() : config.tools;
  return routeTo({ ...config, tools }, { cli, model }, 'pin');
}
