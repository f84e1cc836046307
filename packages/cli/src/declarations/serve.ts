import { command, type Job } from '../args/command.js';
import type { OptionTable } from '../args/option.js';

export const MCP_OPTIONS = {
  'read-only': { describe: 'Offer no delegate tool' },
  'print-config': { value: 'CLI', describe: 'Print how to register it with that agent' },
} as const satisfies OptionTable;

export const SERVE: Job = {
  title: 'For other programs',
  commands: [
    command({
      name: 'mcp',
      summary: 'Let one agent hand work to the others',
      manual: 'Let one agent [hand work to the others](mcp.md), over stdio',
      options: MCP_OPTIONS,
      load: async () => (await import('../commands/mcp.js')).mcp,
    }),
  ],
};
