import path from 'node:path';
import { displayPath, resolvePath, type Place } from '../paths.js';
import { readSource } from '../yaml/source-file.js';
import { findConfig } from './discover.js';
import { readConfig, withRecommended } from './read.js';
import type { Config } from './types.js';

export interface LoadConfigOptions extends Place {
  /** The file to load; without it, the first one found in the usual places. */
  readonly path?: string | undefined;
}

/** @throws {RouterError} with every problem of the file and its layers, each on a line of its own. */
export async function loadConfig(options: LoadConfigOptions): Promise<Config> {
  const source =
    options.path === undefined ? findConfig(options) : resolvePath(options.path, options);
  if (source === undefined) {
    return { ...withRecommended(parseConfig('', 'built-in', options)), discovered: true };
  }
  const origin = { source, name: displayPath(source, options.cwd) };
  return {
    ...readConfig(await readSource(origin), origin, options),
    discovered: options.path === undefined,
  };
}

/**
 * Like `loadConfig`, for text that is already in memory. `source` names it in messages, and the
 * files that the text names are found as if it were saved there.
 */
export function parseConfig(text: string, source: string, place?: Place): Config {
  const name = place && path.isAbsolute(source) ? displayPath(source, place.cwd) : source;
  return readConfig(text, { source, name }, place ?? { cwd: '.', env: {} });
}
