import { oneLine, type ProviderName } from '@cli-router/core';
import { providers, type Probe } from '@cli-router/providers';
import { findInstalled } from './installed.js';
import { discoverModels, type ModelList } from './models.js';
import { ask, type ProbeOptions } from './probe.js';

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

const VERSION: Probe<string | undefined> = {
  args: ['--version'],
  read: ({ exitCode, stdout }) =>
    exitCode === 0 ? oneLine(stdout.split('\n')[0] ?? '', 80) : undefined,
};

/** Learns what it can of a provider without a billable call. */
export async function examineProvider(
  name: ProviderName,
  options: ProbeOptions,
): Promise<ProviderHealth> {
  const { checkLogin, apiKeyVariables } = providers[name];
  const version = await ask(name, VERSION, options);
  const loggedIn = await ask(name, checkLogin, options);
  const { models, source } = await discoverModels(name, options);
  return {
    name,
    path: findInstalled(name, options) ?? null,
    version: version ?? null,
    logged_in: loggedIn ?? null,
    models,
    models_source: source,
    api_keys: apiKeyVariables.filter((variable) => options.env[variable]),
  };
}
