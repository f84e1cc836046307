import { existsSync } from 'node:fs';
import { resolvePath, type Place } from '../paths.js';

const PROJECT_CONFIGS = ['cli-router.yaml', '.cli-router.yaml'];
const USER_CONFIGS = ['~/.cli-router/config.yaml', '~/.config/cli-router/config.yaml'] as const;

export function findConfig(place: Place): string | undefined {
  return findProjectConfig(place) ?? findUserConfig(place);
}

export function findProjectConfig(place: Place): string | undefined {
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
