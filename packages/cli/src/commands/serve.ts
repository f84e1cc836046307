import { readServerAddress, startServer, type ServerAddress } from '@cli-router/server/internal';
import type { Context, Outcome } from '../context.js';
import type { SERVE_OPTIONS } from '../declarations/options.js';
import { printLines, type StreamName } from '../output/print.js';
import { backlogInTerminal, backlogRequest, runOrDetach } from '../run/backlog-in-terminal.js';

export async function serve(context: Context<typeof SERVE_OPTIONS>): Promise<Outcome> {
  const { port, detach, json, events } = context.options;
  const request = { ...(await backlogRequest(context, { feed: true })), port };
  if (!detach) {
    return backlogInTerminal(context, async (host) => {
      const server = await startServer({ ...request, ...host });
      printAddress(server, json || events === '-' ? 'stderr' : 'stdout');
      return server.result;
    });
  }
  const { receipt, print } = await runOrDetach(context, request);
  const address = readServerAddress(context.place);
  return {
    receipt: { ...receipt, url: address?.url ?? null },
    print: async () => {
      await print?.();
      if (address) printAddress(address, 'stderr');
    },
  };
}

function printAddress({ url, link }: ServerAddress, to: StreamName): void {
  printLines(
    [`Taking tasks at ${url}; the token is in .cli-router/server.json.`, `Live page: ${link}`],
    to,
  );
}
