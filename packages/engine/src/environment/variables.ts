import { IS_WINDOWS } from '../platform.js';
import type { Environment } from '../types.js';

/** Windows ignores case in the names of variables, and spells `PATH` as `Path`. */
export function canonicalName(name: string): string {
  return IS_WINDOWS ? name.toUpperCase() : name;
}

export function readVariable(env: Environment, name: string): string | undefined {
  return Object.entries(env).find(([key]) => canonicalName(key) === canonicalName(name))?.[1];
}
