import { counted, formatDuration } from '@cli-router/core/internal';
import type { AuditedRoute, Diagnosis, Finding, ToolProbe } from '@cli-router/workflow/internal';

export interface Conclusion {
  readonly warnings: readonly string[];
  readonly problems: readonly string[];
  /** The line to show when there is no problem. */
  readonly summary: string;
}

export function findingLine(finding: Finding): string {
  if (finding.type === 'probe') return `${finding.tool}: ${probeText(finding)}`;
  const name = finding.type === 'tool' ? `${finding.tool} (${finding.provider})` : finding.name;
  const { path, logged_in } = finding;
  if (path === null) return `${name}: not installed`;
  const login = logged_in === null ? 'login unknown' : logged_in ? 'logged in' : 'not logged in';
  if (finding.type === 'tool') return `${name}: ${path}, ${login}`;
  const { version, models, models_source } = finding;
  return `${name}: ${path}, ${version ?? 'version unknown'}, ${login}, ${counted(models.length, 'model')} (${models_source})`;
}

export function conclude(diagnosis: Diagnosis): Conclusion {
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
