// What a config has from the files that it extends.
import path from 'node:path';
import {
  isMapping,
  layerAt,
  valueAt,
  type Config,
  type ConfigLayer,
  type KeyPath,
} from '@cli-router/core/internal';

/** The files that the config extends, the weakest first. */
export function extendedFiles({ layers }: Config): ConfigLayer[] {
  return layers.slice(0, -1).filter(({ text }) => text !== undefined);
}

/** The other file that gives the config this value, if one does. */
export function inheritedFrom(config: Config, keys: KeyPath): string | undefined {
  if (valueAt(config.effective, keys) === undefined) return undefined;
  const layer = layerAt(config.layers, keys);
  return layer && extendedFiles(config).includes(layer) ? layer.source : undefined;
}

/** Lists are not merged, so a file could change such a value only by having all of the list. */
export function isInInheritedList(config: Config, keys: KeyPath): boolean {
  return keys
    .map((_, at) => keys.slice(0, at + 1))
    .some((list) => Array.isArray(valueAt(config.effective, list)) && inheritedFrom(config, list));
}

/** A stage as the config's own file must have it: `input_file` is relative to the file that names it. */
export function stageAt(config: Config, keys: KeyPath): unknown {
  const stage = valueAt(config.effective, keys);
  const source = inheritedFrom(config, keys);
  if (source === undefined || !isMapping(stage)) return stage;
  const { input_file: file } = stage;
  if (typeof file !== 'string' || file.startsWith('~')) return stage;
  return { ...stage, input_file: path.resolve(path.dirname(source), file) };
}

export function namesOtherFiles(config: Config): boolean {
  return (
    extendedFiles(config).length > 0 || /\binput_file\b/.test(config.layers.at(-1)?.text ?? '')
  );
}
