import type { ProviderName } from '@cli-router/core/internal';
import { providers } from '@cli-router/providers/internal';
import { findInstalled } from './installed.js';
import { discoverModels, storedModels, type ModelList } from './models.js';
import { askProgram, type ProbeOptions } from './probe.js';
import { packageVersion, VERSION } from './version.js';

export interface ProviderHealth {
  readonly name: ProviderName;
  readonly path: string | null;
  readonly version: string | null;
  /** Whether it has credentials, not whether they are valid; `null` if it cannot say. */
  readonly logged_in: boolean | null;
  readonly models: ModelList['models'];
  readonly models_source: ModelList['source'];
  /** The variables that are set to an API key, which it would bill in place of a subscription. */
  readonly api_keys: readonly string[];
}

export interface ExamineOptions extends ProbeOptions {
  /** A CLI that takes seconds to list its models is not asked for them. */
  readonly quick?: boolean | undefined;
}

/** Learns what it can of a provider without a billable call. */
export async function examineProvider(
  name: ProviderName,
  options: ExamineOptions,
): Promise<ProviderHealth> {
  const { npmPackage, listModels } = providers[name];
  const program = findInstalled(name, options);
  const [version, logged_in, { models, source }] = await Promise.all([
    (program && npmPackage && packageVersion(program, npmPackage)) ??
      askProgram(program, VERSION, options),
    checkLogin(name, program, options),
    options.quick && listModels?.isSlow
      ? storedModels(name, options)
      : discoverModels(name, options),
  ]);
  return {
    name,
    path: program ?? null,
    version: version ?? null,
    logged_in,
    models,
    models_source: source,
    api_keys: keysOf(name, options),
  };
}

export async function checkLogin(
  name: ProviderName,
  program: string | undefined,
  options: ProbeOptions,
): Promise<ProviderHealth['logged_in']> {
  const check = providers[name].checkLogin;
  if (program !== undefined && check?.missesApiKeys && keysOf(name, options).length > 0)
    return true;
  return (await askProgram(program, check, options)) ?? null;
}

function keysOf(name: ProviderName, { env }: ProbeOptions): string[] {
  return providers[name].apiKeyVariables.filter((variable) => env[variable]);
}
