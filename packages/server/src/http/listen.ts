import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { codeOf, messageOf, RouterError } from '@cli-router/core/internal';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { addressOf, type ServerAddress } from './address-file.js';

const LOOPBACK = '127.0.0.1';
/** Event streams have this long to send their last entries. */
const CLOSING_MS = 500;

/** A port on loopback, with the token that guards it. */
export interface OpenPort {
  readonly address: ServerAddress;
  /** Stands for the token once. It is for a browser's command line, which other users can read. */
  readonly ticket: string;
  /** Opens the report and nothing else, since a link can send no header. */
  readonly reportKey: string;
  readonly serve: (app: Hono | Promise<Hono>) => void;
  readonly close: () => Promise<void>;
}

/** @throws {RouterError} if the port is taken. With 0, any free one is used. */
export async function listen(wanted = 0): Promise<OpenPort> {
  const server = createServer();
  try {
    await once(server.listen(wanted, LOOPBACK), 'listening');
  } catch (cause) {
    if (codeOf(cause) === 'EADDRINUSE')
      throw new RouterError('busy', `Port ${wanted} is in use.`, { cause });
    throw new RouterError('usage', `Cannot listen on port ${wanted}: ${messageOf(cause)}`, {
      cause,
    });
  }
  const { port } = server.address() as AddressInfo;
  const secret = (): string => randomBytes(32).toString('base64url');
  return {
    address: addressOf({ url: `http://${LOOPBACK}:${port}`, token: secret() }),
    ticket: secret(),
    reportKey: secret(),
    serve(app) {
      const listener = getRequestListener(async (request) => (await app).fetch(request), {
        overrideGlobalObjects: false,
      });
      server.on('request', (request, response) => void listener(request, response));
    },
    async close() {
      const timer = setTimeout(() => server.closeAllConnections(), CLOSING_MS);
      await once(server.close(), 'close');
      clearTimeout(timer);
    },
  };
}
