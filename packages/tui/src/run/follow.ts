import type { ApprovalRequest, Host, Receipt } from '@cli-router/workflow';
import type { Session } from '../session.js';
import { Done } from '../ui/screen.js';
import { askApproval } from './approval.js';
import type { LiveRun } from './live-run.js';
import { panel } from './panel.js';

export type Launch = (host: Host) => Promise<Receipt>;

interface Question {
  readonly request: ApprovalRequest;
  readonly answer: (isApproved: boolean) => void;
}

/** Starts a run and shows it. However the screens end, the agents are gone before this does. */
export async function follow(session: Session, run: LiveRun, launch: Launch): Promise<Receipt> {
  const { ui, place, config } = session;
  const stop = new AbortController();
  const signal = AbortSignal.any([session.signal, stop.signal]);
  const questions: Question[] = [];
  let isOver = false;

  const onApproval = (request: ApprovalRequest): Promise<boolean> =>
    new Promise((answer) => {
      questions.push({ request, answer });
      request.signal.addEventListener('abort', () => answer(false));
      ui.refresh();
    });
  const receipt = launch({ ...place, ...run.listeners, config, signal, onApproval });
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
      question.answer(await askApproval(session, question.request));
    }
  } finally {
    stop.abort('SIGINT');
    await over;
  }
  return receipt;
}
