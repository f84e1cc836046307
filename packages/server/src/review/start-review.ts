import { findBacklog, type Backlog } from '@cli-router/backlog/internal';
import { RouterError, type Config, type Place } from '@cli-router/core/internal';
import { readServerAddress, type ServerAddress } from '../http/address-file.js';
import { createApp } from '../http/app.js';
import { listen } from '../http/listen.js';
import { ActionQueue } from './action-queue.js';

export interface ReviewOptions extends Place {
  readonly config: Config;
  /** A backlog's id, a unique prefix of one, or its task file. By default, the live or newest. */
  readonly id?: string | undefined;
  /** By default, a free one. */
  readonly port?: number | undefined;
  /** The script that runs a backlog in the background, for a program that bundles it. */
  readonly routerFile?: string | undefined;
}

export interface Review extends ServerAddress {
  readonly backlog_id: string;
  /** A link that works once, and so is safe to put on a browser's command line. Only an own server has one. */
  readonly singleUseLink?: string;
  /** False if the address is that of the backlog's own `serve`, so that there is nothing to close. */
  readonly isOwn: boolean;
  /** Lets the actions that are under way end, and closes the port. Agents that it started go on. */
  readonly close: () => Promise<void>;
}

/**
 * Serves the review page of a backlog, be it live or not.
 * @throws {RouterError} if there is no such backlog, or the port is taken.
 */
export async function startReview(options: ReviewOptions): Promise<Review> {
  const { cwd, env, config, routerFile } = options;
  const { id, dir, top, live, state } = requireBacklog(options);
  const running = live && state.source.kind === 'feed' ? readServerAddress(options) : undefined;
  if (running) return { ...running, backlog_id: id, isOwn: false, close: () => Promise.resolve() };

  const port = await listen(options.port);
  const queue = new ActionQueue();
  const served = { folder: { id, dir, top }, scope: { cwd, env, config }, routerFile };
  port.serve(createApp(served, queue, port));
  const close = (): Promise<void> => port.close().then(() => queue.idle());
  return {
    ...port.address,
    backlog_id: id,
    singleUseLink: `${port.address.url}/?token=${port.ticket}`,
    isOwn: true,
    close,
  };
}

function requireBacklog({ cwd, id }: ReviewOptions): Backlog {
  const backlog = findBacklog({ cwd }, id);
  if (backlog) return backlog;
  const what =
    id === undefined ? 'No backlog has been started here' : `There is no backlog '${id}'`;
  throw new RouterError('usage', `${what}. To read about a run: cli-router report --open`);
}
