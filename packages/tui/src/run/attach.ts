// Shows a run that another process drives. Leaving the screen, or the TUI, leaves it running.
import {
  findWork,
  stopWork,
  waitFor,
  watchWork,
  type RunWork,
} from '@cli-router/background/internal';
import { RouterError } from '@cli-router/core/internal';
import type { Receipt } from '@cli-router/workflow/internal';
import type { App } from '../app.js';
import { Done, type Binding, type Screen } from '../ui/screen.js';
import { GO_BACK } from '../widgets/pager.js';
import { askYesOrNo } from '../widgets/questions.js';
import { TICK_MS, waitOn } from '../widgets/wait.js';
import { panelLines, progressOf } from './panel.js';
import { RunProgress } from './run-progress.js';

type PanelExit = 'over' | 'left' | 'stop';

export interface Attachment {
  readonly title: readonly string[];
  readonly id: string;
  /** A task's run is stopped with its backlog. */
  readonly canStop: boolean;
}

/** Resolves when the run ends, or with `undefined` if the user goes back before that. */
export async function attach(
  app: App,
  { title, id, canStop }: Attachment,
): Promise<{ run: RunProgress; receipt: Receipt } | undefined> {
  const { ui } = app;
  const work = findWork(app.scope, id);
  if (work.kind !== 'run') throw new RouterError('usage', `${id} is not a run.`);
  const run = new RunProgress(app.config, { hasOutput: false });
  const left = new AbortController();
  const following = feed(run, work, AbortSignal.any([left.signal, app.signal]));
  const isOver = ui.endOf(following);
  const stop: Binding<undefined, PanelExit> = {
    keys: ['s'],
    hint: 'stop',
    help: 'Stop the run',
    act: () => new Done('stop'),
  };
  const screen: Screen<undefined, PanelExit> = {
    title,
    note: { tone: 'faint', text: 'It runs in another process, and goes on if you leave or quit.' },
    initial: undefined,
    tickMs: TICK_MS,
    until: () => (isOver() ? new Done('over') : undefined),
    view: (_, area) => ({ lines: panelLines(run, area) }),
    aside: () => progressOf(run),
    bindings: [...(canStop ? [stop] : []), { ...GO_BACK, act: () => new Done('left') }],
  };
  try {
    for (;;) {
      const ending = await ui.show(screen);
      if (ending === 'left' || app.signal.aborted) return undefined;
      if (ending === 'over') return { run, receipt: await waitFor(work) };
      const lines = (): string[] => ['Its agents are ended. It can be resumed.'];
      if (await askYesOrNo(ui, { title, lines, question: 'Stop the run?' }))
        await waitOn(ui, { title, text: 'Stopping the agents…' }, stopWork(work));
    }
  } finally {
    left.abort();
    await following;
  }
}

async function feed(run: RunProgress, work: RunWork, signal: AbortSignal): Promise<void> {
  for await (const happening of watchWork(work, { signal, activity: true })) {
    if (happening.type === 'event') run.listeners.onEvent?.(happening.event);
    if (happening.type === 'activity') run.listeners.onActivity?.(happening.activity);
    if (happening.type === 'warning') run.listeners.onWarning?.(happening.message);
  }
}
