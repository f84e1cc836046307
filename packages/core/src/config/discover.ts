import fs, { existsSync } from 'node:fs';
import path from 'node:path';
import { RouterError } from '../error.js';
import { resolvePath, type Place } from '../paths.js';
import { conformConfig } from '../schema/conform.js';
import { Problems } from '../yaml/problems.js';
import { parseSourceFile, readNamedFile } from '../yaml/source-file.js';

const PROJECT_CONFIGS = ['cli-router.yaml', '.cli-router.yaml'];
const USER_CONFIGS = ['~/.cli-router/config.yaml', '~/.config/cli-router/config.yaml'] as const;

export function findConfig(place: Place): string | undefined {
  return findProjectConfig(place) ?? findUserConfig(place);
}

function findProjectConfig(place: Place): string | undefined {
  return firstExisting(PROJECT_CONFIGS, place);
}

/** The config that applies where a project has none. */
export function findUserConfig(place: Place): string | undefined {
  return firstExisting(USER_CONFIGS, place);
}

/** Where a new user config goes. */
export function userConfigPath(place: Place): string {
  return resolvePath(USER_CONFIGS[0], place);
}

function firstExisting(files: readonly string[], place: Place): string | undefined {
  return files.map((file) => resolvePath(file, place)).find((file) => existsSync(file));
}

const ROOT_KEY = /(?:^|[{,])[ \t]*['"]?root['"]?[ \t]*:/m;

export interface Root {
  /** Where to load the config and run: beside a `root: true` config above, else as given. */
  readonly place: Place;
  /** The nearest config above, if it is not used because it lacks `root: true`. */
  readonly passedOver: string | undefined;
}

/** For a folder with no config, looks for the nearest one up to the top of its repository. */
export function findRoot(place: Place): Root {
  const nearest = findProjectConfig(place)
    ? undefined
    : repositoryFolders(place.cwd)
        .map((cwd) => findProjectConfig({ ...place, cwd }))
        .find(Boolean);
  if (nearest === undefined || !isRoot(nearest)) return { place, passedOver: nearest };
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

/** A broken config counts if it seems to have the key, so that loading it shows what is wrong. */
function isRoot(source: string): boolean {
  const text = readNamedFile(source, () => undefined);
  if (!text || !ROOT_KEY.test(text)) return false;
  try {
    const file = parseSourceFile(text, { source, name: source });
    const problems = new Problems(file);
    return conformConfig(file.value, problems).root ?? problems.hasErrorIn('root');
  } catch (error) {
    if (error instanceof RouterError) return true;
    throw error;
  }
}
