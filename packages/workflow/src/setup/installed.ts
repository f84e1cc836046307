import { PROVIDER_NAMES, RouterError, type Place, type ProviderName } from '@cli-router/core';
import { findProgram } from '@cli-router/engine';
import { providers, type Provider } from '@cli-router/providers';

export interface ProviderInfo extends Pick<
  Provider,
  'name' | 'title' | 'install' | 'supports' | 'models' | 'efforts'
> {
  /** Its program; `undefined` if that is not on PATH. */
  readonly path: string | undefined;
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

/** The built-in providers in auto-detection order. It starts no process. */
export function listProviders(place: Place): ProviderInfo[] {
  return PROVIDER_NAMES.map((name) => {
    const { title, install, supports, models, efforts } = providers[name];
    return { name, title, install, supports, models, efforts, path: findInstalled(name, place) };
  });
}
