import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import {
  startBacklog,
  type BacklogHandle,
  type BacklogOptions,
  type BacklogReceipt,
} from '@cli-router/backlog/internal';
import { codeOf, messageOf, RouterError } from '@cli-router/core/internal';
import { getRequestListener } from '@hono/node-server';
import { addressOf, writeAddressFile, type ServerAddress } from './address-file.js';
import { createApp } from './app.js';

const LOOPBACK = '127.0.0.1';
/** For event streams to send their last entries. */
const CLOSING_MS = 500;

export interface ServerOptions extends Omit<BacklogOptions, 'tasks'> {
  /** By default, a free one. */
  readonly port?: number | undefined;
}

export interface TaskServer extends ServerAddress {
  /** Stopping it stops the server. */
  readonly backlog: BacklogHandle;
  /** Settles once the backlog has ended and the port is closed. */
  readonly result: Promise<BacklogReceipt>;
}

/**
 * Runs a backlog whose tasks arrive over HTTP.
 * @throws {RouterError} for bad options, a port that is taken, or a server that is live here.
 */
export async function startServer({
  port: wanted = 0,
  ...options
}: ServerOptions): Promise<TaskServer> {
  // The port comes first, so that no agent starts for a server that cannot listen.
  const server = await listen(wanted);
  const { port } = server.address() as AddressInfo;
  const token = randomBytes(32).toString('base64url');
  const address = addressOf({ url: `http://${LOOPBACK}:${port}`, token });
  const starting = startBacklog({ ...options, tasks: { feed: true } });
  const app = starting.then((backlog) => createApp(backlog, { token, port }));
  const listener = getRequestListener(async (request) => (await app).fetch(request), {
    overrideGlobalObjects: false,
  });
  server.on('request', (request, response) => void listener(request, response));
  try {
    const [backlog] = await Promise.all([starting, app]);
    const file = writeAddressFile(options, address);
    const result = backlog.result.finally(() => {
      fs.rmSync(file, { force: true });
      return close(server);
    });
    return { ...address, backlog, result };
  } catch (error) {
    await Promise.allSettled([starting.then((backlog) => backlog.stop()), close(server)]);
    throw error;
  }
}

async function listen(port: number): Promise<Server> {
  try {
    const server = createServer().listen(port, LOOPBACK);
    await once(server, 'listening');
    return server;
  } catch (cause) {
    if (codeOf(cause) === 'EADDRINUSE')
      throw new RouterError('busy', `Port ${port} is in use.`, { cause });
    throw new RouterError('usage', `Cannot listen on port ${port}: ${messageOf(cause)}`, { cause });
  }
}

async function close(server: Server): Promise<void> {
  const timer = setTimeout(() => server.closeAllConnections(), CLOSING_MS);
  await once(server.close(), 'close');
  clearTimeout(timer);
}
