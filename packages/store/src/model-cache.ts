import fs from 'node:fs';
import { fromYaml, isMapping, resolvePath, toYaml, type Place } from '@cli-router/core/internal';
import { replaceFile } from './replace-file.js';

const FILE = '~/.cli-router/model-cache.yaml';

/** Model ids by provider. A cache that is missing or damaged is empty. */
export function readModelCache(place: Place): Map<string, readonly string[]> {
  try {
    const cache = fromYaml(fs.readFileSync(resolvePath(FILE, place), 'utf8'));
    const models = isMapping(cache) && isMapping(cache.models) ? cache.models : {};
    return new Map(
      Object.entries(models).flatMap(([name, ids]) =>
        Array.isArray(ids) ? [[name, ids.map(String)]] : [],
      ),
    );
  } catch {
    return new Map();
  }
}

/** Adds to the cache, and returns its path. */
export function updateModelCache(
  place: Place,
  fresh: Iterable<readonly [string, readonly string[]]>,
): string {
  const file = resolvePath(FILE, place);
  const models = Object.fromEntries([...readModelCache(place), ...fresh]);
  replaceFile(file, toYaml({ version: 1, models }));
  return file;
}
