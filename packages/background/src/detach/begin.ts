import type { BacklogHandle, BacklogOptions } from '@cli-router/backlog';
import type { Config } from '@cli-router/core';
import {
  ask,
  continueRun,
  resumeRun,
  runWorkflow,
  type Host,
  type RunEvent,
} from '@cli-router/workflow';
import { runAt, type Work } from '../work.js';
import type { Start } from './messages.js';

/** Nobody is there to start it again, so it waits out limits for as long as a backlog does. */
const WAIT_SECONDS = 12 * 3600;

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
    config: patient(start.options.config),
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
    case 'ask':
      // Somebody is waiting for this answer.
      return ask({ ...start.options, ...host, config: start.options.config });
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

function patient(config: Config): Config {
  const waitForResetSeconds = config.defaults.waitForResetSeconds || WAIT_SECONDS;
  return { ...config, defaults: { ...config.defaults, waitForResetSeconds } };
}
