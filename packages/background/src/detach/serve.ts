// The life of a detached router: one order, one answer, and then the work.
import { once } from 'node:events';
import { runAt, startBacklog, tellTask, type Work } from '@cli-router/backlog/internal';
import { messageOf, resolvePath, RouterError } from '@cli-router/core/internal';
import { writeLog } from '@cli-router/store/internal';
import {
  ask,
  continueRun,
  createRedaction,
  openEventFile,
  resumeRun,
  runWorkflow,
  type Host,
} from '@cli-router/workflow/internal';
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
    // Nothing can refuse the request after this.
    const accept = (work: Work): void => {
      if (mayFallAsleep !== undefined) onWarning(mayFallAsleep);
      say({ type: 'accepted', work, pid: process.pid });
    };
    const hooks = { signal: stop.signal, onWarning };
    if (start.type === 'backlog') {
      if (start.remark) await tellTask({ ...start.options, ...start.remark });
      const { id, dir, top, result } = await backlogStarter({
        ...start.options,
        ...hooks,
        onRunEvent: (task, event) => writeEvent?.({ ...event, ...{ task } }),
      });
      accept({ kind: 'backlog', id, dir, top });
      await result;
    } else {
      await run(start, {
        ...hooks,
        unattended: true,
        ownFiles: [
          ...(eventsFile === undefined ? [] : [eventsFile]),
          ...(start.options.ownFiles ?? []),
        ],
        onEvent(event) {
          writeEvent?.(event);
          if (event.event === 'workflow_started') accept(runAt(event.run_dir));
        },
      });
    }
  } catch (error) {
    const { code, source } = error instanceof RouterError ? error : ({} as Partial<RouterError>);
    const stack = code === undefined && error instanceof Error ? error.stack : undefined;
    const redact = createRedaction(start.options.config, start.options.env);
    const message = redact(stack ?? messageOf(error));
    say({ type: 'refused', code, message, source });
    if (code === undefined) logFault(start, message);
  }
}

/** A detached router has no terminal on which to show a fault of ours. */
function logFault({ options }: Start, error: string): void {
  const { log } = options.config.defaults;
  writeLog({ ...log, dir: resolvePath(log.dir, options) }, 'ERROR', 'unexpected_error', { error });
}

function run(
  start: Exclude<Start, { type: 'backlog' }>,
  host: Pick<Host, 'signal' | 'onWarning' | 'onEvent' | 'unattended' | 'ownFiles'>,
): Promise<unknown> {
  switch (start.type) {
    case 'run':
      return runWorkflow({ ...start.options, ...host });
    case 'resume':
      return resumeRun({ ...start.options, ...host });
    case 'continue':
      return continueRun({ ...start.options, ...host });
    case 'ask': {
      // Somebody is waiting for this answer, so it does not wait all night for a provider.
      const { config, waitForResetSeconds = config.defaults.waitForResetSeconds } = start.options;
      return ask({ ...start.options, ...host, waitForResetSeconds });
    }
  }
}
