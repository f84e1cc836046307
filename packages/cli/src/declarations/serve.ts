import type { ValueKind } from '@cli-router/core/internal';
import { command, type Job } from '../args/command.js';
import type { OptionTable } from '../args/option.js';
import { DETACH_OPTION } from './background.js';
import { BACKLOG_OPTIONS } from './backlog.js';

const PORT: ValueKind<number> = {
  expected: 'a port, from 0 to 65535',
  parse: (text) => (/^\d+$/.test(text) && Number(text) <= 65_535 ? Number(text) : undefined),
};

export const SERVE_OPTIONS = {
  port: { value: 'N', kind: PORT, describe: 'Listen on this port; a free one by default' },
  ...DETACH_OPTION,
  ...BACKLOG_OPTIONS,
} as const satisfies OptionTable;

export const MCP_OPTIONS = {
  'read-only': { describe: 'Offer no delegate tool' },
  'print-config': { value: 'CLI', describe: 'Print how to register it with that agent' },
} as const satisfies OptionTable;

export const SERVE: Job = {
  title: 'For other programs',
  commands: [
    command({
      name: 'serve',
      summary: 'Take tasks over HTTP',
      manual: 'Run a backlog whose [tasks arrive over HTTP](server.md)',
      options: SERVE_OPTIONS,
      load: async () => (await import('../commands/serve.js')).serve,
    }),
    command({
      name: 'mcp',
      summary: 'Let one agent hand work to the others',
      manual: 'Let one agent [hand work to the others](mcp.md), over stdio',
      options: MCP_OPTIONS,
      load: async () => (await import('../commands/mcp.js')).mcp,
    }),
  ],
};
