import { createRequire } from 'node:module';
import type Winston from 'winston';
import type Transport from 'winston-transport';

const require = createRequire(import.meta.url);

/** Only a program that logs pays for winston. `import()` would make the first line wait. */
export function loadWinston(): { winston: typeof Winston; Transport: typeof Transport } {
  return {
    winston: require('winston') as typeof Winston,
    Transport: require('winston-transport') as typeof Transport,
  };
}
