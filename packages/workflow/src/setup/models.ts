import type { Place, ProviderName } from '@cli-router/core';
import { providers } from '@cli-router/providers';
import { readModelCache } from '@cli-router/store';
import { ask, type ProbeOptions } from './probe.js';

export interface ModelList {
  readonly models: readonly string[];
  readonly source: 'discovered' | 'cache' | 'built-in';
}

/** The cache, else the built-in list. It starts no process. */
export function knownModels(name: ProviderName, place: Place): readonly string[] {
  return withoutAsking(name, place).models;
}

/** What the CLI itself lists, else `knownModels`. */
export async function discoverModels(
  name: ProviderName,
  options: ProbeOptions,
): Promise<ModelList> {
  const models = await ask(name, providers[name].listModels, options);
  return models?.length ? { models, source: 'discovered' } : withoutAsking(name, options);
}

function withoutAsking(name: ProviderName, place: Place): ModelList {
  const cached = readModelCache(place).get(name);
  return cached?.length
    ? { models: cached, source: 'cache' }
    : { models: providers[name].models, source: 'built-in' };
}
