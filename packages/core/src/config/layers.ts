import fs from 'node:fs';
import path from 'node:path';
import { satisfies, validRange } from '@renovatebot/pep440';
import satisfiesNpm from 'semver/functions/satisfies.js';
import validNpmRange from 'semver/ranges/valid.js';
import { RouterError } from '../error.js';
import { displayPath, resolvePath, type Place } from '../paths.js';
import { conformConfig } from '../schema/conform.js';
import type { RawConfig } from '../schema/raw.js';
import { didYouMean } from '../text/suggest.js';
import { ROUTER_VERSION } from '../version.js';
import { Problems } from '../yaml/problems.js';
import { parseSourceFile, readNamedFile, type SourceFile } from '../yaml/source-file.js';
import { findUserConfig } from './discover.js';
import type { ConfigLayer } from './types.js';

/** A layer while its config is being read. Only a file can have problems. */
export interface Layer extends ConfigLayer {
  readonly values: RawConfig & ConfigLayer['values'];
  readonly problems?: Problems;
}

export interface FileLayer extends Layer {
  readonly problems: Problems;
}

/** The one safeguard that is not a default, since it changes a hand-written command's prompt. */
const RECOMMENDED_LAYER: Layer = {
  source: 'recommended',
  text: undefined,
  values: { defaults: { briefing: true } },
};

export function readLayer(file: SourceFile): FileLayer {
  const problems = new Problems(file);
  const values = conformConfig(file.value, problems);
  enforceVersion(values, file, problems);
  return { source: file.source, text: file.text, values, problems };
}

/** All that `top` extends, however indirectly, and then `top`: the weakest first. */
export function stackLayers(top: FileLayer, place: Place): Layer[] {
  const stacks = new Map<string, readonly Layer[]>();

  const stack = (layer: FileLayer, above: readonly string[]): Layer[] => {
    const { extends: names = [] } = layer.values;
    const file = resolvePath(layer.source, place);
    const under = (Array.isArray(names) ? names : [names]).flatMap((name, index) => {
      if (name === 'recommended') return RECOMMENDED_LAYER;
      const target =
        name === 'user'
          ? findUserConfig(place)
          : resolvePath(name, { ...place, cwd: path.dirname(file) });
      const refuse = (message: string): void => {
        const hint = didYouMean(name, name === 'user' ? [] : ['recommended', 'user']);
        const at = Array.isArray(names) ? ['extends', index] : ['extends'];
        layer.problems.error(at, message + hint);
      };
      return target === undefined ? [] : open(target, [...above, file], refuse);
    });
    // A layer that comes twice counts where it comes last, since there it overrides all between.
    return [...new Set([...under, layer].reverse())].reverse();
  };

  const open = (
    source: string,
    above: readonly string[],
    refuse: (message: string) => void,
  ): readonly Layer[] => {
    const known = stacks.get(source);
    if (known) return known;
    const name = displayPath(source, place.cwd);
    const start = above.map(realPath).indexOf(realPath(source));
    if (start !== -1) {
      const cycle = [...above.slice(start).map((file) => displayPath(file, place.cwd)), name];
      refuse(`a config may not extend itself: ${cycle.join(' -> ')}.`);
      return [];
    }
    const text = readNamedFile(source, (why) => refuse(`${name} ${why}.`));
    if (text === undefined) return [];
    const layers = stack(readLayer(parseSourceFile(text, { source, name })), above);
    stacks.set(source, layers);
    return layers;
  };

  return stack(top, []);
}

function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}

const KEY = 'requires_cli_router';

/** A mismatch is thrown alone: the rest of a config for another release may mean anything. */
function enforceVersion(raw: RawConfig, file: SourceFile, problems: Problems): void {
  const range = raw[KEY]?.trim();
  if (range === undefined) {
    if (raw.version === 2) problems.error([KEY], `version 2 needs it, such as ">=0.3.3,<0.4.0".`);
    return;
  }
  const allowed = allows(range);
  if (allowed === undefined) {
    problems.error(
      [KEY],
      `expected a range such as ">=0.3.3,<0.4.0" or "^0.3.3", found '${range}'.`,
    );
  } else if (!allowed) {
    throw new RouterError(
      'version_mismatch',
      `${file.name}:${file.lineOf([KEY])}: ${KEY}: this config requires cli-router ${range}, but this is ${ROUTER_VERSION}.`,
      { source: file.source },
    );
  }
}

function allows(range: string): boolean | undefined {
  if (validRange(range)) return satisfies(ROUTER_VERSION, range);
  return validNpmRange(range) === null ? undefined : satisfiesNpm(ROUTER_VERSION, range);
}
