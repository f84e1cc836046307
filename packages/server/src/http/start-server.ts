import fs from 'node:fs';
import {
  startBacklog,
  type BacklogHandle,
  type BacklogOptions,
  type BacklogReceipt,
} from '@cli-router/backlog/internal';
import { ActionQueue } from '../review/action-queue.js';
import { writeAddressFile, type ServerAddress } from './address-file.js';
import { createApp } from './app.js';
import { listen } from './listen.js';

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
  port: wanted,
  ...options
}: ServerOptions): Promise<TaskServer> {
  // The port comes first, so that no agent starts for a server that cannot listen.
  const port = await listen(wanted);
  const { cwd, env, config } = options;
  const queue = new ActionQueue();
  const starting = startBacklog({ ...options, tasks: { feed: true } });
  const app = starting.then((handle) =>
    createApp({ folder: handle, handle, scope: { cwd, env, config } }, queue, port),
  );
  port.serve(app);
  try {
    const [backlog] = await Promise.all([starting, app]);
    const file = writeAddressFile(options, port.address);
    const result = backlog.result.finally(async () => {
      fs.rmSync(file, { force: true });
      await port.close();
      await queue.idle();
    });
    return { ...port.address, backlog, result };
  } catch (error) {
    await Promise.allSettled([starting.then((backlog) => backlog.stop()), port.close()]);
    throw error;
  }
}
