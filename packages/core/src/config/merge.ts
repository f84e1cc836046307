import { isMapping, type KeyPath, type Mapping } from '../yaml/tree.js';
import type { ConfigLayer } from './types.js';

/** These keys say how to read one file, so a file that extends it does not get them. */
const OWN_KEYS = ['extends', 'root'];

/** Mappings merge key by key; anything else, lists included, is replaced. */
export function mergeLayers(layers: readonly ConfigLayer[]): Mapping {
  return layers.reduce<Mapping>(
    (under, { values }) => merge(without(under, OWN_KEYS), values, []),
    {},
  );
}

function merge(base: Mapping, override: Mapping, path: KeyPath): Mapping {
  const merged = new Map(Object.entries(isRoute(path) ? keptRoute(base, override) : base));
  for (const [key, value] of Object.entries(override)) {
    const under = merged.get(key);
    const bothMap = isMapping(under) && isMapping(value);
    merged.set(key, bothMap ? merge(under, value, [...path, key]) : value);
  }
  return Object.fromEntries(merged);
}

function isRoute(path: KeyPath): boolean {
  return (
    path.length === 0 || (path.length === 2 && ['roles', 'workflows'].includes(String(path[0])))
  );
}

/** A model belongs to the CLI that it was chosen for, so it does not outlive it. */
function keptRoute(base: Mapping, override: Mapping): Mapping {
  const before = base.cli ?? base.tool;
  const after = override.cli ?? override.tool;
  if (before === undefined || after === undefined) return base;
  const isSame = before === after || before === 'auto';
  return without(base, isSame ? ['cli', 'tool'] : ['cli', 'tool', 'model', 'effort']);
}

function without(mapping: Mapping, keys: readonly string[]): Mapping {
  return Object.fromEntries(Object.entries(mapping).filter(([key]) => !keys.includes(key)));
}

/** The layer that gave the merged value at `path`, or else its nearest ancestor. */
export function layerAt<Layer extends ConfigLayer>(
  layers: readonly Layer[],
  path: KeyPath,
): Layer | undefined {
  let holders: { layer: Layer; value: unknown }[] = layers.map((layer) => ({
    layer,
    value: layer.values,
  }));
  for (const key of path) {
    const next = holders.flatMap(({ layer, value }) =>
      isMapping(value) && Object.hasOwn(value, key) ? { layer, value: value[key] } : [],
    );
    if (next.length === 0) break;
    holders = next;
    if (!isMapping(next.at(-1)?.value)) break;
  }
  return holders.at(-1)?.layer;
}
