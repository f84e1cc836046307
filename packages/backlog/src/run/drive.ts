import { nextStep, type QueueStep } from '../queue/next-step.js';
import type { OpenBacklog } from '../records/open-backlog.js';
import type { StopReason } from '../state/entries.js';
import { isAllMerged, nextRenewal, type BacklogSession } from '../state/state.js';
import { takeTurn } from '../task/turn.js';
import { followMerge } from './branch.js';
import { landingIsFree, type BacklogContext, type Uses } from './context.js';

const POLL_MS = 200;

interface Turn {
  readonly cancel: AbortController;
  readonly ended: Promise<void>;
}

/** Starts tasks for as long as the queue has any. However it ends, every turn has ended first. */
export async function drive(context: BacklogContext, session: BacklogSession): Promise<StopReason> {
  const { backlog } = context;
  const turns = new Map<string, Turn>();
  const faults: unknown[] = [];
  const start = (id: string): void => {
    const task = context.tasks.get(id);
    if (!task) throw new Error(`The text of task '${id}' is not known`);
    const cancel = new AbortController();
    const ended = takeTurn(
      { ...context, signal: AbortSignal.any([context.signal, cancel.signal]) },
      task,
    )
      .catch((error: unknown) => void faults.push(error))
      .finally(() => {
        turns.delete(id);
        backlog.changes.emit('change');
      });
    turns.set(id, { cancel, ended });
  };

  const goesOn = (): boolean => faults.length === 0 && !context.signal.aborted;

  backlog.record({ type: 'queue_opened' });
  try {
    while (goesOn()) {
      await context.tasks.refresh();
      // A task that is being accepted or dropped decides what is next.
      if (turns.size === 0) await landingIsFree(context);
      if (isAllMerged(backlog.state) && turns.size === 0) await followHead(context, session);
      if (!goesOn()) break;
      if (context.isFed && turns.size === 0) liftWhatIsOver(backlog, session);
      // A task that has ended, or was stopped or cancelled, must first let go of its worktree.
      const ending = [...turns].filter(
        ([id]) => backlog.state.tasks.get(id)?.progress !== 'running' || session.stopped.has(id),
      );
      for (const [, turn] of ending) turn.cancel.abort();
      const step = ending.length > 0 ? undefined : stepNow(context, session);
      if (step?.type === 'stop' && !staysUp(context, session, step.reason)) return step.reason;
      if (step?.type === 'start') start(step.task);
      else await nextChange(backlog);
    }
  } catch (error) {
    faults.push(error);
  }
  for (const { cancel } of turns.values()) cancel.abort(context.signal.reason);
  await Promise.all([...turns.values()].map(({ ended }) => ended));
  if (faults.length > 0) throw faults[0];
  return 'interrupted';
}

export function stepNow(
  { backlog, spending }: Uses<'backlog' | 'spending'>,
  session: BacklogSession,
): QueueStep {
  return nextStep(backlog.state, session, { now: Date.now(), spent: spending.total });
}

/** Work may be merged while the backlog runs. The next task then starts from the branch that got it. */
async function followHead(context: BacklogContext, session: BacklogSession): Promise<void> {
  if (stepNow(context, session).type === 'start')
    await context.landing.run(() => followMerge(context));
}

/** Any other backlog gets a new budget, and another look at its providers, from its next start. */
function liftWhatIsOver(backlog: OpenBacklog, { paused, pausedUntil }: BacklogSession): void {
  if (Date.now() >= nextRenewal(backlog.state)) backlog.record({ type: 'budget_renewed' });
  if (paused && pausedUntil !== undefined && Date.now() >= Date.parse(pausedUntil))
    backlog.record({ type: 'queue_resumed' });
}

function staysUp(
  { backlog, isFed }: Uses<'backlog' | 'isFed'>,
  session: BacklogSession,
  reason: StopReason,
): boolean {
  if (!isFed || session.stop) return false;
  if (reason !== 'finished' && !session.paused) backlog.record({ type: 'queue_paused', reason });
  return true;
}

/** Waits for a turn's end, a new entry, or the time to look at the task file and the clock again. */
function nextChange({ changes }: OpenBacklog): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      changes.off('change', wake);
      // Tasks that arrive together are then looked at once.
      setImmediate(resolve);
    };
    const timer = setTimeout(wake, POLL_MS);
    changes.on('change', wake);
  });
}
