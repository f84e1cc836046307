import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {
  ALL_PROVIDER_NAMES,
  isProviderName,
  PROVIDER_NAMES,
  RouterError,
  routeTo,
  type Config,
  type Place,
  type ProviderName,
  type ProviderTool,
  type ReportedKind,
  type Route,
  type Stage,
  type Usage,
  type Workflow,
} from '@cli-router/core/internal';
import { createSupervisor, findProgram } from '@cli-router/engine/internal';
import { RunFolder, storing } from '@cli-router/store/internal';
import { sendProbe } from '../agent/send-probe.js';
import { valueOfVar } from '../prepare/launch.js';
import {
  prepareRoute,
  previewLaunch,
  type PreparedRoute,
  type RoutePlace,
} from '../prepare/prepared-route.js';
import { routeEscalations, routesOf, routeStage, routeWarnings } from '../prepare/routing.js';
import { Secrets } from '../prepare/secrets.js';
import { Scratch } from '../records/scratch.js';
import { examineSandbox, type SandboxHealth } from '../sandbox/choose.js';
import {
  checkLogin,
  examineProvider,
  type ProbeOptions,
  type ProviderHealth,
} from '../setup/examine.js';
import { checkoutOf } from '../workspace/workspace.js';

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

export interface ToolProbe {
  readonly tool: string;
  /** `null` if it could not be asked, as when its CLI refuses the probe's flags. */
  readonly answered: boolean | null;
  readonly failure_kind: ReportedKind | null;
  readonly error: string | null;
  readonly usage: Usage;
  readonly duration_seconds: number;
}

/** Probes a built-in provider's route outside any run, and keeps no record. This is billed. */
async function probeRoute(
  route: Route,
  config: Config,
  { cwd, env, signal = new AbortController().signal }: ProbeOptions,
): Promise<ToolProbe> {
  const place = { cwd, env };
  const prepared = prepareRoute(route, 'read-only', { ...place, vars: config.vars });
  const prefix = path.join(os.tmpdir(), 'cli-router-probe-');
  const folder = new RunFolder(storing(prefix, () => fs.mkdtempSync(prefix)));
  const supervisor = createSupervisor();
  try {
    const context = {
      folder,
      supervisor,
      host: { ...place, config },
      scratch: new Scratch(folder),
      secrets: new Secrets(config, env),
    };
    const lookup = (name: string): string | undefined =>
      name === 'target_root' ? cwd : valueOfVar(config.vars, name);
    const workspace = checkoutOf(context);
    const request = { key: prepared.name, prepared, lookup, workspace, signal };
    const { outcome, error, usage, seconds } = await sendProbe(context, request);
    return {
      tool: prepared.name,
      answered: outcome.type === 'refused' ? null : outcome.type === 'answered',
      failure_kind: outcome.type === 'failed' ? outcome.kind : null,
      error,
      usage,
      duration_seconds: seconds,
    };
  } finally {
    supervisor.close();
    fs.rmSync(folder.dir, { recursive: true, force: true });
  }
}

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
        const none = { tool: null, provider: null, model: null, fallback: false };
        routes.push({ ...where, ...none, problem: error.message });
      }
    }
  }
  return { routes, warnings: [...warnings] };
}
