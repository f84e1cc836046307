import { existsSync } from 'node:fs';
import { resolvePath, type Place } from '../paths.js';

const USER_CONFIG = '~/.cli-router/config.yaml';
const SEARCH_ORDER = [
  'cli-router.yaml',
  '.cli-router.yaml',
  USER_CONFIG,
  '~/.config/cli-router/config.yaml',
];

export function findConfig(place: Place): string | undefined {
  return SEARCH_ORDER.map((file) => resolvePath(file, place)).find((file) => existsSync(file));
}

/** Where the first run and `init --user` write. */
export function userConfigPath(place: Place): string {
  return resolvePath(USER_CONFIG, place);
}
