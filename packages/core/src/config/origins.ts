import { formatPath } from '../yaml/problems.js';
import { parseSourceFile } from '../yaml/source-file.js';
import { isMapping, type KeyPath } from '../yaml/tree.js';
import { layerAt } from './merge.js';
import type { Config } from './types.js';

/** One value of a config, and where it was set. */
export interface ValueOrigin {
  /** Such as `workflows.default.stages[0].id`. */
  readonly key: string;
  readonly value: unknown;
  /** A file, `recommended` or `built-in`. */
  readonly source: string;
  readonly line: number | null;
}

/** Every value of `config.effective`. A list of plain values counts as one. */
export function listOrigins({ effective, layers }: Config): ValueOrigin[] {
  const parsed = layers.map((layer) => {
    const origin = { source: layer.source, name: layer.source };
    const file = layer.text && parseSourceFile(layer.text, origin);
    return { ...layer, lineOf: file ? file.lineOf : () => null };
  });
  const visit = (value: unknown, path: KeyPath): ValueOrigin[] => {
    if (Array.isArray(value) && value.some(isMapping)) {
      return value.flatMap((item, index) => visit(item, [...path, index]));
    }
    if (isMapping(value) && Object.keys(value).length > 0) {
      return Object.entries(value).flatMap(([key, item]) => visit(item, [...path, key]));
    }
    const layer = layerAt(parsed, path);
    if (!layer) return [];
    return [{ key: formatPath(path), value, source: layer.source, line: layer.lineOf(path) }];
  };
  return visit(effective, []);
}
