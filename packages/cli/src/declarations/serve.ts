import { command, type Job } from '../args/command.js';
import { MCP_OPTIONS, SERVE_OPTIONS } from './options.js';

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
