import type { Host, Receipt } from '@cli-router/workflow/internal';
import type { Session } from '../session.js';
import { Done } from '../ui/screen.js';
import { askAnswer } from '../work/answer.js';
import { askApproval } from './approval.js';
import type { LiveRun } from './live-run.js';
import { panel } from './panel.js';

export type Launch = (host: Host) => Promise<Receipt>;

/** Shows a question of the run's, and passes on the answer. */
type Question = () => Promise<void>;

/** Starts a run and shows it. However the screens end, the agents are gone before this does. */
export async function follow(session: Session, run: LiveRun, launch: Launch): Promise<Receipt> {
  const { ui, place, config } = session;
  const stop = new AbortController();
  const signal = AbortSignal.any([session.signal, stop.signal]);
  const questions: Question[] = [];
  let isOver = false;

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
    onApproval: (request) => inTurn(request.signal, false, () => askApproval(session, request)),
    onQuestion: (request) =>
      inTurn(request.signal, undefined, () =>
        askAnswer(session, ['Running workflow', request.stageId], request),
      ),
  });
  const over = Promise.allSettled([receipt]).then(() => {
    isOver = true;
    ui.refresh();
  });

  const screen = panel(run, {
    until: () => (isOver || questions.length > 0 ? new Done(questions.shift()) : undefined),
    isStopping: () => signal.aborted,
    stop: () => stop.abort('SIGINT'),
  });
  try {
    for (let question = await ui.show(screen); question; question = await ui.show(screen)) {
      await question();
    }
  } finally {
    stop.abort('SIGINT');
    await over;
  }
  return receipt;
}
