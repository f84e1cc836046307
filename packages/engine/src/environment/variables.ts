import { IS_WINDOWS } from '../platform.js';
import type { Environment } from '../types.js';

/** Windows ignores case in the names of variables, and spells `PATH` as `Path`. */
function canonicalName(name: string): string {
  return IS_WINDOWS ? name.toUpperCase() : name;
}

export function readVariable(env: Environment, name: string): string | undefined {
  return Object.entries(env).find(([key]) => canonicalName(key) === canonicalName(name))?.[1];
}

interface EnvironmentPolicy {
  readonly mode: 'inherit' | 'allowlist';
  readonly allowlist: readonly string[];
  readonly set: Readonly<Record<string, string>>;
  readonly unset: readonly string[];
}

/** Takes all of `base` or its allowed part, then applies `set`, then `unset`. */
export function buildEnvironment(
  base: Environment,
  policy: EnvironmentPolicy,
): Record<string, string> {
  const allowed = new Set(policy.allowlist.map(canonicalName));
  const inherited = Object.entries(base).filter(
    ([name]) => policy.mode === 'inherit' || allowed.has(canonicalName(name)),
  );

  const variables = new Map<string, [string, string]>();
  for (const [name, value] of [...inherited, ...Object.entries(policy.set)]) {
    if (value !== undefined) variables.set(canonicalName(name), [name, value]);
  }
  for (const name of policy.unset) variables.delete(canonicalName(name));
  return Object.fromEntries(variables.values());
}
