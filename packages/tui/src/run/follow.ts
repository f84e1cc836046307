import { messageOf } from '@cli-router/core/internal';
import type { ApprovalRequest, Host, Receipt } from '@cli-router/workflow/internal';
import type { App } from '../app.js';
import { fit, paint, wrap } from '../text/layout.js';
import { Done } from '../ui/screen.js';
import { pager } from '../widgets/pager.js';
import { askAnswer } from '../work/answer.js';
import { panel } from './panel.js';
import type { RunProgress } from './run-progress.js';

export type Launch = (host: Host) => Promise<Receipt>;

/** Shows a question of the run's, and passes on the answer. */
type QueuedPrompt = () => Promise<void>;

/** Starts a run and shows it. However the screens end, the agents are gone before this does. */
export async function follow(app: App, run: RunProgress, launch: Launch): Promise<Receipt> {
  const { ui, place, config } = app;
  const stop = new AbortController();
  const signal = AbortSignal.any([app.signal, stop.signal]);
  const questions: QueuedPrompt[] = [];

  /** Queues a question, to be shown in place of the panel. `none` is the answer if it is withdrawn. */
  const inTurn = <Answer>(
    withdrawn: AbortSignal,
    none: Answer,
    ask: () => Promise<Answer>,
  ): Promise<Answer> =>
    new Promise((answer) => {
      questions.push(async () => answer(await ask()));
      withdrawn.addEventListener('abort', () => {
        answer(none);
        ui.refresh();
      });
      ui.refresh();
    });
  const receipt = launch({
    ...place,
    ...run.listeners,
    config,
    signal,
    onApproval: (request) => inTurn(request.signal, false, () => askApproval(app, request)),
    onQuestion: (request) =>
      inTurn(request.signal, undefined, () =>
        askAnswer(app, ['Running workflow', request.stageId], request),
      ),
  });
  const isOver = ui.endOf(receipt);

  const screen = panel(run, {
    until: () => (isOver() || questions.length > 0 ? new Done(questions.shift()) : undefined),
    isStopping: () => signal.aborted,
    stop: () => stop.abort('SIGINT'),
  });
  try {
    for (let question = await ui.show(screen); question; question = await ui.show(screen)) {
      await question();
    }
  } finally {
    stop.abort('SIGINT');
    await Promise.allSettled([receipt]);
  }
  return receipt;
}

/** Shows the plan, and asks whether to go on. Enter means nothing, as it may have been typed ahead. */
async function askApproval(app: App, request: ApprovalRequest): Promise<boolean> {
  const { ui, terminal } = app;
  const { stageId, planFile, signal } = request;
  const name = app.shorten(planFile);
  for (;;) {
    const plan = request.readPlan() ?? `There is no ${name} yet.`;
    const answer = await ui.show({
      ...pager({
        title: ['Running workflow', 'Approval'],
        head: (width) => [
          paint('warning', fit(`Go on to ${stageId}, with this plan in ${name}?`, width)),
          '',
        ],
        lines: (width) => wrap(plan.trimEnd(), width),
        actions: {
          approve: { keys: ['y'], hint: 'go on', help: 'Approve, and run the stage' },
          edit: {
            keys: ['e'],
            hint: 'edit the plan',
            help: 'Edit the plan in $VISUAL or $EDITOR',
          },
          stop: {
            keys: ['n', 'escape'],
            hint: 'stop',
            help: 'Pause the run, as does Esc; Runs can resume it',
          },
        },
      }),
      modal: true,
      until: () => (signal.aborted ? new Done('stop' as const) : undefined),
    });
    if (answer !== 'edit') return answer === 'approve';
    await terminal
      .lend(request.editPlan)
      .catch((error: unknown) => ui.notify('bad', messageOf(error)));
  }
}
