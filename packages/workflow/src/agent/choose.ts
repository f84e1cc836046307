import type { Tool } from '@cli-router/core';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Agent } from './agent.js';
import { commandLineAgent } from './command-line.js';

const AGENTS: Readonly<Record<Tool['kind'], Agent>> = {
  provider: commandLineAgent,
  command: commandLineAgent,
};

export function agentFor({ route }: PreparedRoute): Agent {
  return AGENTS[route.tool.kind];
}
