import { backlogCommands } from '@cli-router/backlog/internal';
import {
  counted,
  displayPath,
  formatDuration,
  RouterError,
  sumUsage,
  type Config,
} from '@cli-router/core/internal';
import { quotaLines } from '@cli-router/report/internal';
import { RememberedQuotas, updateModelCache } from '@cli-router/store/internal';
import {
  describeCommands,
  diagnose,
  type AuditedRoute,
  type Diagnosis,
  type Finding,
  type RunCommands,
  type ToolProbe,
} from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import type { DOCTOR_OPTIONS } from '../declarations/options.js';
import { printLines } from '../output/print.js';
import { signalExitCode, withSignals } from '../run/signals.js';

const BILLED = 'Sending each provider a one-line prompt. This is billed.';

export async function doctor(context: Context<typeof DOCTOR_OPTIONS>): Promise<Outcome> {
  const { place, options } = context;
  const loaded = await context.loadConfig().catch((error: unknown) => {
    if (error instanceof RouterError && error.code === 'invalid_file') return error;
    throw error;
  });
  const config = loaded instanceof RouterError ? undefined : loaded;
  const say = (line: string): void => printLines(options.json ? [] : [line]);

  say(`config: ${config ? sourceOf(config, context.here.cwd) : 'invalid'}`);
  const commands = config && commandsOf({ ...place, config });
  if (commands) describeCommands(commands).forEach(say);
  if (options.probe && config) printLines([BILLED], options.json ? 'stderr' : 'stdout');
  const { diagnosis, interrupted } = await withSignals(async (signal) => ({
    diagnosis: await diagnose({
      ...place,
      config,
      signal,
      probe: options.probe,
      allModels: options.repair,
      onFinding: (finding) => {
        if (!signal.aborted) say(findingLine(finding));
      },
    }),
    interrupted: signalExitCode(signal),
  }));
  if (interrupted) return { receipt: { exit_code: interrupted } };
  const { sandbox } = diagnosis;
  if (sandbox)
    say(`sandbox: ${sandbox.name ?? (sandbox.mode === 'off' ? 'off' : 'none works here')}`);
  if (options.repair) say(`model cache: refreshed ${updateModelCache(place, listed(diagnosis))}`);

  const quota = new RememberedQuotas(place).list();
  if (quota.length === 0) say('quota: unknown until claude or codex has run on a subscription');
  quotaLines(quota).forEach(say);

  const found = conclude(diagnosis);
  const problems = loaded instanceof RouterError ? loaded.message.split('\n') : found.problems;
  const warnings = [...(config?.warnings ?? []), ...found.warnings];
  const failed = problems.length > 0 || (options.strict === true && warnings.length > 0);
  const { providers, tools, probes, routes } = diagnosis;
  return {
    receipt: {
      exit_code: config ? Number(failed) : 2,
      error: problems.join('\n') || null,
      warnings,
      setup: commands?.setup ?? null,
      checks: commands?.checks ?? [],
      providers,
      tools,
      probes,
      routes,
      sandbox: sandbox?.name ?? null,
      quota,
      usage: sumUsage(probes.map(({ usage }) => usage)),
    },
    lines: [
      '',
      ...warnings.map((warning) => `warning: ${warning}`),
      ...problems.map((problem) => `problem: ${problem}`),
      ...(problems.length === 0 ? [found.summary] : []),
    ],
  };
}

/** A config may well have a default workflow with no stage to run. */
function commandsOf(place: Parameters<typeof backlogCommands>[0]): RunCommands | undefined {
  const stages = place.config.workflows.get('default')?.stages ?? [];
  return stages.some(({ enabled, inBacklog }) => inBacklog ?? enabled)
    ? backlogCommands(place)
    : undefined;
}

function sourceOf({ source }: Config, cwd: string): string {
  return source === 'built-in' ? source : displayPath(source, cwd);
}

function listed({ providers }: Diagnosis): Parameters<typeof updateModelCache>[1] {
  return providers
    .filter(({ models_source }) => models_source === 'discovered')
    .map(({ name, models }) => [name, models]);
}

interface Conclusion {
  readonly warnings: readonly string[];
  readonly problems: readonly string[];
  /** The line to show when there is no problem. */
  readonly summary: string;
}

function findingLine(finding: Finding): string {
  if (finding.type === 'probe') return `${finding.tool}: ${probeText(finding)}`;
  const name = finding.type === 'tool' ? `${finding.tool} (${finding.provider})` : finding.name;
  const { path, logged_in } = finding;
  if (path === null) return `${name}: not installed`;
  const login = logged_in === null ? 'login unknown' : logged_in ? 'logged in' : 'not logged in';
  if (finding.type === 'tool') return `${name}: ${path}, ${login}`;
  const { version, models, models_source } = finding;
  return `${name}: ${path}, ${version ?? 'version unknown'}, ${login}, ${counted(models.length, 'model')} (${models_source})`;
}

function conclude(diagnosis: Diagnosis): Conclusion {
  const { routes, providers, sandbox } = diagnosis;
  const unconfined = sandbox?.problem ? [sandbox.problem] : [];
  const isRequired = sandbox?.mode === 'required';
  const findings = routes.map((route) => ({ route, ...findingsOn(route, diagnosis) }));
  const withLogin = (state: false | null): string[] =>
    unique(findings.flatMap(({ name, loggedIn }) => (loggedIn === state ? name : [])));
  // Only a warning: a CLI may say so even though a custom endpoint works.
  const loggedOut = withLogin(false);
  const keys = providers.flatMap(({ name, path, api_keys }) =>
    (path === null ? [] : api_keys).map(
      (key) => `${key} is set, so ${name} may bill that API key in place of a subscription`,
    ),
  );
  const problems = unique(findings.flatMap(({ problem }) => problem ?? [])).map((cause) => {
    const stopped = findings.filter(({ problem }) => problem === cause);
    return `${unique(stopped.map(({ route }) => stageOf(route))).join(', ')}: ${cause}`;
  });
  return {
    warnings: [
      ...diagnosis.warnings,
      ...loggedOut.map((name) => `${name} says that it is not logged in`),
      ...keys,
      ...(isRequired ? [] : unconfined),
    ],
    problems: [...problems, ...(isRequired ? unconfined : [])],
    summary: summarise(loggedOut, withLogin(null)),
  };
}

function summarise(loggedOut: readonly string[], unknown: readonly string[]): string {
  const probe = "'cli-router doctor --probe' asks the providers, which is billed.";
  if (loggedOut.length > 0)
    return `Log in before a run: ${loggedOut.join(', ')}. If a key or an endpoint of yours should work, ${probe}`;
  if (unknown.length > 0)
    return `Every route's program is installed. Login unknown: ${unknown.join(', ')}. To find out, ${probe}`;
  return 'Every route in the config can start.';
}

/** What was found out about the tool of a route, or else about its provider. */
function findingsOn(
  route: AuditedRoute,
  { tools, providers, probes }: Diagnosis,
): { name: string; loggedIn: boolean | null | undefined; problem: string | null } {
  const own = tools.find(({ tool }) => tool === route.tool);
  const name = own?.tool ?? route.provider ?? '';
  const health = own ?? providers.find((provider) => provider.name === name);
  const probe = probes.find(({ tool }) => tool === name);
  const wasProbed = typeof probe?.answered === 'boolean';
  return {
    name,
    // A probe is better evidence, and is reported on a line of its own.
    loggedIn: wasProbed ? undefined : health?.logged_in,
    problem: route.problem ?? (probe?.answered === false ? `${name} ${probeText(probe)}` : null),
  };
}

function probeText({ answered, failure_kind, error, duration_seconds }: ToolProbe): string {
  if (answered) return `answered the probe in ${formatDuration(duration_seconds)}`;
  return answered === null
    ? `could not be probed: ${error}`
    : `failed the probe (${failure_kind}): ${error}`;
}

function stageOf({ workflow, stage_id, fallback }: AuditedRoute): string {
  return `${workflow}/${stage_id}${fallback ? ' (fallback)' : ''}`;
}

function unique(items: readonly string[]): string[] {
  return [...new Set(items)];
}
