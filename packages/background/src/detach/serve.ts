// The life of a detached router: one order, one answer, and then the work.
import { once } from 'node:events';
import { startBacklog } from '@cli-router/backlog/internal';
import { messageOf, resolvePath, RouterError } from '@cli-router/core/internal';
import { writeLog } from '@cli-router/store/internal';
import { createRedaction, openEventFile } from '@cli-router/workflow/internal';
import { begin } from './begin.js';
import { keepAwake } from './keep-awake.js';
import type { Order, Reply, Start } from './messages.js';

export async function serveOrder(backlogStarter = startBacklog): Promise<void> {
  const [order] = (await once(process, 'message')) as [Order];
  const stop = new AbortController();
  let isAnswered = false;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop.abort(name));
  // A caller that has gone will never hear the id, so it must not be left with a run.
  process.once('disconnect', () => isAnswered || stop.abort());

  const say = (reply: Reply): void => {
    if (isAnswered) return;
    const isLast = (isAnswered = reply.type !== 'warning');
    process.send?.(reply, () => isLast && process.connected && process.disconnect());
  };
  const onWarning = (message: string): void => say({ type: 'warning', message });
  const { start, eventsFile } = order;

  try {
    const writeEvent = eventsFile === undefined ? undefined : openEventFile(eventsFile, onWarning);
    const mayFallAsleep = await keepAwake(start.options);
    await begin(start, {
      backlogStarter,
      signal: stop.signal,
      onWarning,
      onEvent: (event) => writeEvent?.(event),
      ownFiles: eventsFile === undefined ? [] : [eventsFile],
      onAccepted(work) {
        if (isAnswered) return;
        if (mayFallAsleep !== undefined) onWarning(mayFallAsleep);
        say({ type: 'accepted', work, pid: process.pid });
      },
    });
  } catch (error) {
    const { code, source } = error instanceof RouterError ? error : ({} as Partial<RouterError>);
    const stack = code === undefined && error instanceof Error ? error.stack : undefined;
    const message = createRedaction(
      start.options.config,
      start.options.env,
    )(stack ?? messageOf(error));
    say({ type: 'refused', code, message, source });
    if (code === undefined) logFault(start, message);
  }
}

/** It has no terminal on which to show a fault of ours. */
function logFault({ options }: Start, error: string): void {
  const { log } = options.config.defaults;
  writeLog({ ...log, dir: resolvePath(log.dir, options) }, 'ERROR', 'unexpected_error', { error });
}
