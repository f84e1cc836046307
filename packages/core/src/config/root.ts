import fs from 'node:fs';
import path from 'node:path';
import { displayPath, type Place } from '../paths.js';
import { conformConfig } from '../schema/conform.js';
import { Problems } from '../yaml/problems.js';
import { parseSourceFile, readNamedFile } from '../yaml/source-file.js';
import { findProjectConfig } from './discover.js';

export interface Root {
  /** Where to load the config and run: beside a `root: true` config above, else as given. */
  readonly place: Place;
  /** The nearest config above, if it is not used because it lacks `root: true`. */
  readonly passedOver: string | undefined;
}

/**
 * For a folder with no config, looks for the nearest one up to the top of its repository.
 * @throws {RouterError} if that config may have `root`, and cannot be parsed.
 */
export function findRoot(place: Place): Root {
  const nearest = findProjectConfig(place)
    ? undefined
    : repositoryFolders(place.cwd)
        .map((cwd) => findProjectConfig({ ...place, cwd }))
        .find(Boolean);
  if (nearest === undefined || !isRoot(nearest, place)) return { place, passedOver: nearest };
  const cwd = path.dirname(nearest);
  const env = place.env.PWD === undefined ? place.env : { ...place.env, PWD: cwd };
  return { place: { cwd, env }, passedOver: undefined };
}

/** `start` and each folder up to the top. None outside a repository, where one may be anybody's. */
export function repositoryFolders(start: string): string[] {
  const folders: string[] = [];
  for (let dir = path.resolve(start); dir !== folders.at(-1); dir = path.dirname(dir)) {
    folders.push(dir);
    if (fs.existsSync(path.join(dir, '.git'))) return folders;
  }
  return [];
}

function isRoot(source: string, { cwd }: Place): boolean {
  const bytes = readNamedFile(source, () => undefined);
  // A broken config that never asked to be used from here must not stop the command.
  if (!bytes || !/\broot['"]?\s*:/.test(bytes.toString())) return false;
  const file = parseSourceFile(bytes, { source, name: displayPath(source, cwd) });
  const problems = new Problems(file);
  const { root = false } = conformConfig(file.value, problems);
  if (problems.hasErrorIn('root')) Problems.settle([problems]);
  return root;
}
