import {
  ALL_PROVIDER_NAMES,
  didYouMean,
  isProviderName,
  RouterError,
  type ProviderName,
} from '@cli-router/core/internal';
import { discoverModels, listProviders } from '@cli-router/workflow/internal';
import type { Context, Outcome } from '../context.js';
import { printLines, tableLines } from '../output/print.js';

export async function list(context: Context): Promise<Outcome> {
  await context.passVersionGate();
  const providers = listProviders(context.place, { all: true }).map((provider) => ({
    ...provider,
    installed: provider.path !== undefined,
    path: provider.path ?? null,
    supports: { read_only: provider.supports.readOnly, cost: provider.supports.cost },
  }));
  const yesOrNo = (is: boolean): string => (is ? 'yes' : 'no');
  const rows = providers.map(({ name, installed, supports, efforts, path, install, ...how }) => [
    name,
    ...[installed, supports.read_only, efforts.length > 0, supports.cost].map(yesOrNo),
    path ?? install,
    how.detected ? 'if found' : 'if named',
    how.tested ? 'run' : 'not run',
  ]);
  const header = [
    'provider',
    'installed',
    'read-only',
    'effort',
    'cost',
    'path, or how to install',
    'used',
    'tests',
  ];
  return { receipt: { providers }, lines: tableLines([header, ...rows]) };
}

export async function models(context: Context): Promise<Outcome> {
  await context.passVersionGate();
  const provider = providerNamed(context.operands[0] ?? '');
  const found = await discoverModels(provider, context.place);
  const print = (): void => {
    printLines(found.models);
    if (found.source === 'discovered') return;
    const note =
      found.models.length > 0
        ? `these come from the ${found.source} list`
        : 'its own default applies';
    printLines([`${provider} did not list its models; ${note}.`], 'stderr');
  };
  return { receipt: { provider, ...found }, print };
}

export function providerNamed(name: string): ProviderName {
  if (isProviderName(name)) return name;
  const advice =
    didYouMean(name, ALL_PROVIDER_NAMES) || ` The providers are ${ALL_PROVIDER_NAMES.join(', ')}.`;
  throw new RouterError('usage', `Unknown provider '${name}'.${advice}`);
}
