import type { Environment } from '@cli-router/core';
import { buildEnvironment } from '@cli-router/engine';
import type { PreparedRoute } from '../../prepare/prepared-route.js';
import { digest } from './digest.js';

/**
 * Stands for the account that a route uses, which a resumed run may find changed under the same
 * name. `undefined` if the router cannot continue the route's conversations.
 */
export function accountOf(
  { route, provider }: PreparedRoute,
  env: Environment,
): string | undefined {
  const { tool } = route;
  if (tool.kind !== 'provider' || !provider?.conversations) return undefined;
  const own = buildEnvironment(env, tool.environment);
  const variables = [
    'HOME',
    ...provider.apiKeyVariables,
    ...(provider.conversations.accountVariables ?? []),
  ];
  const settings = [provider.name, tool.executable, tool.extraArgs, tool.cwd];
  return digest([settings, variables.map((name) => own[name])]);
}
