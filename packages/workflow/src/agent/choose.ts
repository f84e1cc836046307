import type { PreparedRoute } from '../prepare/prepared-route.js';
import { acpAgent } from './acp/acp-agent.js';
import type { Agent } from './agent.js';
import { commandLineAgent } from './command-line.js';

export function agentFor({ provider }: PreparedRoute): Agent {
  return provider?.acp ? acpAgent(provider) : commandLineAgent;
}
