// Which variables a confined process gets.
import { resolvePath, type Environment, type Place } from '@cli-router/core/internal';
import { MODEL_KEYS } from '@cli-router/providers/internal';
import { CREDENTIAL_VARIABLES, readOrEmpty, REGISTRY_VARIABLES } from './credentials.js';

const isCredential = matchesAny([...CREDENTIAL_VARIABLES, ...REGISTRY_VARIABLES, ...MODEL_KEYS]);

export interface ConfinedEnvironment {
  readonly env: Environment;
  /** The names of the variables that were removed. */
  readonly withheld: readonly string[];
}

/** In the lists of names, `*` stands for any text. */
interface EnvironmentRules {
  /** What the user's config passes on as it is. */
  readonly kept: readonly string[];
  /** The credentials that the process needs. */
  readonly needed: readonly string[];
  /** Values that replace the user's. */
  readonly redirects: Readonly<Record<string, string>>;
  /** Yarn runs no script while one of these is unset, so they are emptied and not removed. */
  readonly inNpmSettings: readonly string[];
}

export function confineEnvironment(
  env: Environment,
  { kept, needed, redirects, inNpmSettings }: EnvironmentRules,
): ConfinedEnvironment {
  const isKept = matchesAny(kept);
  const isNeeded = matchesAny([...kept, ...needed]);
  const withheld = Object.keys(env).filter((name) => isCredential(name) && !isNeeded(name));
  const redirected = Object.entries(redirects).filter(([name]) => !isKept(name));
  // npm reads its variables in any case, so another spelling would compete with ours.
  const isGone = matchesAny([...withheld, ...redirected.map(([name]) => name)]);
  const inherited = Object.entries(env).filter(([name]) => !isGone(name));
  const emptied = withheld
    .filter((name) => inNpmSettings.includes(name))
    .map((name) => [name, ''] as const);
  return { env: Object.fromEntries([...inherited, ...emptied, ...redirected]), withheld };
}

export function variablesInNpmSettings(top: string, place: Place): string[] {
  const folders = [...new Set(['~', top, place.cwd])];
  const files = folders.flatMap((folder) => [`${folder}/.npmrc`, `${folder}/.yarnrc.yml`]);
  return files.flatMap(
    (file) => readOrEmpty(resolvePath(file, place)).match(/(?<=\$\{)\w+/g) ?? [],
  );
}

export function matchesAny(patterns: readonly string[]): (name: string) => boolean {
  const sources = patterns.map((pattern) =>
    pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*'),
  );
  const expression = new RegExp(`^(?:${sources.join('|')})$`, 'i');
  return (name) => expression.test(name);
}
