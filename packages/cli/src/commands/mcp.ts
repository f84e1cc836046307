import { resolvePath } from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';
import { commandLine } from '@cli-router/report/internal';
import { mcpRegistration, serveMcp } from '@cli-router/server/internal';
import type { Context, Outcome } from '../context.js';
import type { MCP_OPTIONS } from '../declarations/options.js';
import { printLines, streamOf } from '../output/print.js';

export async function mcp(context: Context<typeof MCP_OPTIONS>): Promise<Outcome> {
  const { 'print-config': cli, 'read-only': readOnly, config: path } = context.options;
  if (cli !== undefined) return printConfig(context, cli);
  if (process.stdin.isTTY) {
    const hint = 'This waits for an MCP client. To register it: cli-router mcp --print-config CLI';
    printLines([hint], 'stderr');
  }
  const streams = { input: process.stdin, output: streamOf('stdout') };
  await serveMcp({ ...context.place, ...streams, path, readOnly });
  return { receipt: {} };
}

function printConfig({ options, here }: Context<typeof MCP_OPTIONS>, cli: string): Outcome {
  const server = [
    ...(findProgram('cli-router', here) ? ['cli-router'] : process.argv.slice(0, 2)),
    'mcp',
    ...(options['read-only'] ? ['--read-only'] : []),
    ...(options.config === undefined ? [] : ['--config', resolvePath(options.config, here)]),
  ];
  const registration = mcpRegistration(cli, server);
  const print = (): void => {
    const isCommand = 'command' in registration;
    printLines([isCommand ? 'Run:' : `Add to ${registration.file}:`], 'stderr');
    printLines([isCommand ? commandLine(registration.command) : registration.text]);
    if (registration.note) printLines([`note: ${registration.note}`], 'stderr');
  };
  return { receipt: { registration }, print };
}
