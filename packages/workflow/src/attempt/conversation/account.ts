import { fillPlaceholders } from '@cli-router/core/internal';
import { buildEnvironment } from '@cli-router/engine/internal';
import type { AgentRequest } from '../../agent/agent.js';
import { fingerprint } from './fingerprint.js';

/**
 * Stands for the account that a route uses, which a resumed run may find changed under the same
 * name. `undefined` if the router cannot continue the route's conversations.
 */
export function accountOf({ prepared, workspace, lookup }: AgentRequest): string | undefined {
  const { provider } = prepared;
  const { tool } = prepared.route;
  if (tool.kind !== 'provider' || !provider?.conversations) return undefined;
  const own = buildEnvironment(workspace.place.env, tool.environment);
  const variables = [
    'HOME',
    ...provider.apiKeyVariables,
    ...(provider.conversations.accountVariables ?? []),
  ];
  const settings = [provider.name, tool.executable, tool.extraArgs, tool.cwd];
  return fingerprint([
    settings,
    variables.map((name) => fillPlaceholders(own[name] ?? '', lookup)),
  ]);
}
