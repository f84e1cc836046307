import { messageOf } from '../error.js';
import type { RawTool } from '../schema/raw.js';
import { nearMisses, TOOL_PLACEHOLDERS } from '../text/placeholders.js';
import { splitShellWords } from '../text/shell-words.js';
import { didYouMean } from '../text/suggest.js';
import { ALL_PROVIDER_NAMES, isProviderName, REPORTED_KINDS } from '../vocabulary.js';
import type { FailurePatterns, ProviderName } from '../vocabulary.js';
import { normaliseHints } from './hints.js';
import { readSandboxChanges } from './sandbox.js';
import type { Scope } from './scope.js';
import type { CommandTool, Defaults, ProviderTool, Tool } from './types.js';

/** Returns `undefined` only after reporting an error. */
export function readTool(name: string, raw: RawTool, scope: Scope): Tool | undefined {
  const failurePatterns = readPatterns(raw, scope.at('failure_patterns'));
  const ignore = (keys: readonly (keyof RawTool)[], why: string): void => {
    for (const key of keys) if (raw[key] !== undefined) scope.at(key).warn(`has no effect ${why}.`);
  };
  checkPlaceholders(raw, scope);
  if (raw.environment_mode !== 'allowlist' && raw.environment_allowlist?.length) {
    ignore(['environment_allowlist'], "without 'environment_mode: allowlist'");
  }
  if (raw.acp !== undefined) {
    if (raw.command !== undefined) scope.at('acp').error("cannot stand beside 'command'.");
    ignore(['provider', 'executable', 'stdin', 'output'], "beside 'acp'");
    const [executable, ...args] = readCommand(raw.acp, scope.at('acp'));
    const extra_args = [...args, ...(raw.extra_args ?? [])];
    const tool = providerTool(name, 'acp', { ...raw, extra_args });
    return { ...tool, executable, failurePatterns };
  }
  if (raw.command !== undefined) {
    ignore(['executable', 'extra_args', 'failover_after_seconds'], "beside 'command'");
    if (raw.output?.extract && raw.output.format !== 'json') {
      scope.at('output', 'extract').warn("has no effect without 'format: json'.");
    }
    const command = readCommand(raw.command, scope.at('command'));
    return { ...commandTool(name, command, raw), failurePatterns };
  }
  const provider = (raw.provider ?? raw.type ?? name).toLowerCase();
  if (isProviderName(provider)) {
    ignore(['stdin', 'output'], 'on a built-in provider');
    return { ...providerTool(name, provider, raw), failurePatterns };
  }
  scope.error(
    `needs a 'command', an 'acp', or a 'provider' that is one of ${ALL_PROVIDER_NAMES.join(', ')}.${didYouMean(provider, ALL_PROVIDER_NAMES)}`,
  );
  return undefined;
}

export function providerTool(name: string, provider: ProviderName, raw: RawTool): ProviderTool {
  const { model, effort } = normaliseHints(raw);
  return {
    ...settings(name, raw),
    kind: 'provider',
    provider,
    model,
    effort,
    executable: raw.executable,
    extraArgs: raw.extra_args ?? [],
    failoverAfterSeconds: raw.failover_after_seconds,
  };
}

function commandTool(name: string, command: readonly string[], raw: RawTool): CommandTool {
  return {
    ...settings(name, raw),
    kind: 'command',
    command,
    provider: raw.provider,
    type: raw.type,
    stdin: raw.stdin ?? 'inherit',
    output: { format: raw.output?.format ?? 'text', extract: raw.output?.extract },
  };
}

function settings(name: string, raw: RawTool): Omit<Tool, 'kind' | 'provider'> {
  return {
    name,
    model: raw.model,
    effort: raw.effort,
    cwd: raw.cwd,
    timeoutSeconds: raw.timeout_seconds,
    idleTimeoutSeconds: raw.idle_timeout_seconds,
    environment: {
      mode: raw.environment_mode ?? 'inherit',
      allowlist: raw.environment_allowlist ?? [],
      set: raw.environment ?? {},
      unset: raw.environment_unset ?? [],
    },
    redact: raw.redact_environment_values ?? [],
    sandbox: readSandboxChanges(raw.sandbox),
    failurePatterns: [],
  };
}

/** A hand-written command gets exactly its template unless the config asks, as Python's did. */
export function isBriefed(
  tool: Tool | undefined,
  { briefing }: Pick<Defaults, 'briefing'>,
): boolean {
  return briefing ?? tool?.kind !== 'command';
}

/** Every text of a tool in which placeholders are filled. */
export function templatesOf(tool: Tool): string[] {
  const words = tool.kind === 'command' ? tool.command : [tool.executable ?? '', ...tool.extraArgs];
  return [...words, tool.cwd ?? '', ...Object.values(tool.environment.set)];
}

function checkPlaceholders(raw: RawTool, scope: Scope): void {
  const { command, acp, extra_args, cwd, environment = {} } = raw;
  const texts = { command, acp, extra_args, cwd, environment: Object.values(environment) };
  for (const [key, text] of Object.entries(texts)) {
    const warnings = nearMisses([text].flat().join('\n'), TOOL_PLACEHOLDERS);
    for (const warning of warnings) scope.at(key).warn(warning);
  }
}

function readCommand(raw: string | string[], scope: Scope): readonly string[] {
  const words = typeof raw === 'string' ? splitShellWords(raw) : raw;
  if (!words) scope.error('a quote is never closed.');
  else if (!words[0]) scope.error('names no program.');
  return words ?? [];
}

function readPatterns({ failure_patterns: raw = {} }: RawTool, scope: Scope): FailurePatterns {
  const written = Object.keys(raw);
  const kinds = REPORTED_KINDS.toSorted((a, b) => written.indexOf(a) - written.indexOf(b));
  return kinds.flatMap((kind) =>
    (raw[kind] ?? []).flatMap((source, index) => {
      // JavaScript has no inline flags, but `(?i)` is how people ask for any case.
      const [, anyCase, body = ''] = /^(\(\?i\))?(.*)$/s.exec(source) ?? [];
      try {
        return { kind, pattern: new RegExp(body, anyCase ? 'im' : 'm') };
      } catch (error) {
        scope.at(kind, index).error(`${messageOf(error)}.`);
        return [];
      }
    }),
  );
}
