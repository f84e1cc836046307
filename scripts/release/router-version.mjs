import { readIfPresent, writeOutput } from '../build/files.mjs';

/** Core holds the CLI's version too, to check `requires_cli_router` against. */
export const VERSION_FILE = 'packages/core/src/version.ts';
const VERSION = /(?<=ROUTER_VERSION = ')[^']+/;

export const readRouterVersion = () => VERSION.exec(readIfPresent(VERSION_FILE))?.[0];

export function writeRouterVersion(version) {
  writeOutput(VERSION_FILE, readIfPresent(VERSION_FILE).replace(VERSION, version));
}
