import { ALL_PROVIDER_NAMES, displayPath, PROVIDER_NAMES, RouterError } from '@cli-router/core';
import type { Config } from '@cli-router/core';
import { updateModelCache } from '@cli-router/store';
import {
  auditRoutes,
  examineProvider,
  type Audit,
  type ProviderHealth,
} from '@cli-router/workflow';
import type { Context, Outcome } from '../context.js';
import type { DOCTOR_OPTIONS } from '../declarations/providers.js';
import { printLines } from '../output/print.js';

export async function doctor(context: Context<typeof DOCTOR_OPTIONS>): Promise<Outcome> {
  const { place, options } = context;
  const config = await context.loadConfig().catch((error: unknown) => {
    if (error instanceof RouterError && error.code === 'invalid_file') return error;
    throw error;
  });
  const isBroken = config instanceof RouterError;
  const audit: Audit = isBroken
    ? { routes: [], warnings: [] }
    : auditRoutes(config, config.workflows.values(), place);
  // Asking any of the others might start an unrelated program that has its name.
  const wanted = new Set([...PROVIDER_NAMES, ...audit.routes.map(({ provider }) => provider)]);
  const names = ALL_PROVIDER_NAMES.filter((name) => wanted.has(name));
  const providers = await Promise.all(names.map((name) => examineProvider(name, place)));
  const discovered = providers.filter(({ models_source }) => models_source === 'discovered');
  const cache =
    options.repair &&
    updateModelCache(
      place,
      discovered.map(({ name, models }) => [name, models]),
    );

  const problems = isBroken ? config.message.split('\n') : routeProblems(audit);
  const warnings = [
    ...(isBroken ? [] : config.warnings),
    ...audit.warnings,
    ...providers.flatMap((health) => providerWarnings(health, audit)),
  ];
  const failed = problems.length > 0 || (options.strict && warnings.length > 0);
  const lines = [
    `config: ${isBroken ? 'invalid' : sourceOf(config, place.cwd)}`,
    ...providers.map(providerLine),
    ...(cache ? [`model cache: refreshed ${cache}`] : []),
    '',
    ...warnings.map((warning) => `warning: ${warning}`),
    ...problems.map((problem) => `problem: ${problem}`),
    ...(problems.length === 0 ? ['Every route in the config can start.'] : []),
  ];
  return {
    receipt: {
      exit_code: isBroken ? 2 : Number(failed ?? false),
      error: problems.join('\n') || null,
      warnings,
      providers,
      routes: audit.routes,
    },
    print: () => printLines(lines),
  };
}

function sourceOf({ source }: Config, cwd: string): string {
  return source === 'built-in' ? source : displayPath(source, cwd);
}

/** One line for each cause, with the stages that it stops. */
function routeProblems({ routes }: Audit): string[] {
  const causes = new Set(routes.flatMap(({ problem }) => problem ?? []));
  return [...causes].map((cause) => {
    const stages = routes
      .filter(({ problem }) => problem === cause)
      .map(
        ({ workflow, stage_id, fallback }) =>
          `${workflow}/${stage_id}${fallback ? ' (fallback)' : ''}`,
      );
    return `${[...new Set(stages)].join(', ')}: ${cause}`;
  });
}

function providerWarnings(
  { name, path, logged_in, api_keys }: ProviderHealth,
  { routes }: Audit,
): string[] {
  if (path === null) return [];
  // Only a warning: a CLI may say so even though a key or a custom endpoint works.
  const isLoggedOut = logged_in === false && routes.some(({ provider }) => provider === name);
  return [
    ...(isLoggedOut ? [`${name} says that it is not logged in`] : []),
    ...api_keys.map(
      (key) => `${key} is set, so ${name} may bill that API key in place of a subscription`,
    ),
  ];
}

function providerLine({
  name,
  path,
  version,
  logged_in,
  models,
  models_source,
}: ProviderHealth): string {
  if (path === null) return `${name}: not installed`;
  const login = logged_in === null ? 'login unknown' : logged_in ? 'logged in' : 'not logged in';
  return `${name}: ${path}, ${version ?? 'version unknown'}, ${login}, ${models.length} models (${models_source})`;
}
