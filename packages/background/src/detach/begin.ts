import {
  runAt,
  type BacklogHandle,
  type BacklogOptions,
  type Work,
} from '@cli-router/backlog/internal';
import {
  ask,
  continueRun,
  resumeRun,
  runWorkflow,
  type Host,
  type RunEvent,
} from '@cli-router/workflow/internal';
import type { Start } from './messages.js';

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
