import {
  ALL_PROVIDER_NAMES,
  PROVIDER_NAMES,
  RouterError,
  type Place,
  type ProviderName,
} from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';
import { providers, type Provider } from '@cli-router/providers/internal';

export interface ProviderInfo extends Pick<
  Provider,
  'name' | 'title' | 'install' | 'supports' | 'models' | 'efforts'
> {
  /** Its program; `undefined` if that is not on PATH. */
  readonly path: string | undefined;
  /** If not, it is used only when named. */
  readonly detected: boolean;
  /** Whether the live tests run it. */
  readonly tested: boolean;
  readonly protocol: 'acp' | 'command-line';
}

export function findInstalled(name: ProviderName, place: Place): string | undefined {
  return providers[name].programs.map((program) => findProgram(program, place)).find(Boolean);
}

/** In auto-detection order. */
export function installedProviders(place: Place): ProviderName[] {
  return PROVIDER_NAMES.filter((name) => findInstalled(name, place));
}

export function noProviderInstalled(): RouterError {
  return new RouterError(
    'not_installed',
    `No agent CLI is installed: none of ${PROVIDER_NAMES.join(', ')} is on PATH. 'cli-router providers list' says how to install each.`,
  );
}

/**
 * The providers that are detected, in that order, and with `all` those that must be named too.
 * It starts no process.
 */
export function listProviders(place: Place, { all = false } = {}): ProviderInfo[] {
  const detected = new Set<ProviderName>(PROVIDER_NAMES);
  return (all ? ALL_PROVIDER_NAMES : PROVIDER_NAMES).map((name) => {
    const { title, install, supports, models, efforts, untested, acp } = providers[name];
    return {
      name,
      title,
      install,
      supports,
      models,
      efforts,
      path: findInstalled(name, place),
      detected: detected.has(name),
      tested: !untested,
      protocol: acp ? 'acp' : 'command-line',
    };
  });
}
