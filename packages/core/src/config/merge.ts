import { isMapping } from '../yaml/tree.js';

/** Mappings merge key by key; anything else, lists included, is replaced. */
export function merge(base: unknown, override: unknown): unknown {
  if (!isMapping(base) || !isMapping(override)) return override;
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(override))
    merged.set(key, merge(merged.get(key), value));
  return Object.fromEntries(merged);
}
