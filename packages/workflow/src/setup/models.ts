import type { Place, ProviderName } from '@cli-router/core/internal';
import { providers } from '@cli-router/providers/internal';
import { readModelCache } from '@cli-router/store/internal';
import { findInstalled } from './installed.js';
import { askProgram, type ProbeOptions } from './probe.js';

/** A menu may be waiting, and there is another list to offer. */
const LIST_SECONDS = 8;

export interface ModelList {
  readonly models: readonly string[];
  readonly source: 'discovered' | 'cache' | 'built-in';
}

/** The cache, else the built-in list. It starts no process. */
export function knownModels(name: ProviderName, place: Place): readonly string[] {
  return storedModels(name, place).models;
}

/** What the CLI itself lists, else `knownModels`. */
export async function discoverModels(
  name: ProviderName,
  options: ProbeOptions,
): Promise<ModelList> {
  const program = findInstalled(name, options);
  const models = await askProgram(program, providers[name].listModels, options, LIST_SECONDS);
  return models?.length ? { models, source: 'discovered' } : storedModels(name, options);
}

export function storedModels(name: ProviderName, place: Place): ModelList {
  const cached = readModelCache(place).get(name);
  return cached?.length
    ? { models: cached, source: 'cache' }
    : { models: providers[name].models, source: 'built-in' };
}
