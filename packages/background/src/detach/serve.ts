// The life of a detached router: one order, one answer, and then the work.
import { once } from 'node:events';
import {
  runAt,
  startBacklog,
  type BacklogHandle,
  type BacklogOptions,
  type Work,
} from '@cli-router/backlog/internal';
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
  type RunEvent,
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

export interface Hooks extends Required<Pick<Host, 'signal' | 'onWarning'>> {
  readonly onEvent: (event: RunEvent) => void;
  readonly backlogStarter: (options: BacklogOptions) => Promise<BacklogHandle>;
  readonly ownFiles: readonly string[];
  /** Nothing can refuse the request after this. */
  readonly onAccepted: (work: Work) => void;
}

/** Does what was asked, to its end. */
export function begin(
  start: Start,
  { onAccepted, backlogStarter, ...hooks }: Hooks,
): Promise<unknown> {
  if (start.type === 'backlog')
    return beginBacklog(start.options, { onAccepted, backlogStarter, ...hooks });
  const host = {
    ...hooks,
    unattended: true,
    ownFiles: [...hooks.ownFiles, ...(start.options.ownFiles ?? [])],
    onEvent: (event: RunEvent) => {
      hooks.onEvent(event);
      if (event.event === 'workflow_started') onAccepted(runAt(event.run_dir));
    },
  };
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

async function beginBacklog(options: BacklogOptions, hooks: Hooks): Promise<unknown> {
  const { signal, onWarning, onEvent, onAccepted } = hooks;
  const { id, dir, top, result } = await hooks.backlogStarter({
    ...options,
    signal,
    onWarning,
    onRunEvent: (task, event) => onEvent({ ...event, ...{ task } }),
  });
  onAccepted({ kind: 'backlog', id, dir, top });
  return result;
}
