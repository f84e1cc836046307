import type { StopReason } from '../state/entries.js';
import type { BacklogSession, BacklogState } from '../state/state.js';
import { isComplete, standingsOf, type TaskStanding } from '../state/task-states.js';

export interface Moment {
  /** In milliseconds since 1970. */
  readonly now: number;
  /** In US dollars, running tasks included. */
  readonly spent: number;
}

export type QueueStep =
  | { readonly type: 'start'; readonly task: string }
  /** Nothing can start until a running task ends. */
  | { readonly type: 'wait' }
  | { readonly type: 'stop'; readonly reason: StopReason };

/** What a backlog that has started does next. */
export function nextStep(state: BacklogState, session: BacklogSession, moment: Moment): QueueStep {
  const tasks = [...standingsOf(state).values()];
  const running = tasks.filter((task) => task.state === 'running');
  const isWanted = ({ record }: TaskStanding): boolean => session.wanted.has(record.head.id);
  const ready = tasks
    .filter((task) => task.state === 'pending' && task.waitsFor.length === 0)
    .filter((task) => !session.stopped.has(task.record.head.id))
    .filter((task) => !session.limits.alone || isWanted(task));
  // Work that has begun comes first, as it holds a worktree and has been paid for.
  const next = ready.find(({ record }) => record.work) ?? ready.find(isWanted) ?? ready[0];
  const hold = reasonToWait(session, moment);
  const isInWave = running.every(({ record }) => record.head.wave === next?.record.head.wave);
  if (next && !hold && isInWave && running.length < session.limits.jobs)
    return { type: 'start', task: next.record.head.id };
  if (running.length > 0) return { type: 'wait' };
  if (hold && (next || session.stop)) return { type: 'stop', reason: hold };
  const isAtLimit = session.started.size >= (session.limits.limit ?? Infinity);
  return { type: 'stop', reason: isAtLimit ? 'limit' : 'finished' };
}

/** Why no task may start, if none may. */
function reasonToWait(session: BacklogSession, { now, spent }: Moment): StopReason | undefined {
  const { until, budget = Infinity, max_failures } = session.limits;
  if (session.stop) return session.stop === 'now' ? 'interrupted' : 'requested';
  if (session.paused) return session.paused;
  if (spent >= budget) return 'budget';
  if (session.failuresInARow >= max_failures) return 'failures';
  return until !== undefined && now >= Date.parse(until) ? 'until' : undefined;
}

/** The tasks that the last start was to do, and that are not done, landed or merged. */
export function unfinishedTasks(state: BacklogState): TaskStanding[] {
  const { limits, wanted } = state.session ?? {};
  return [...standingsOf(state).values()]
    .filter((task) => task.isChosen && !isComplete(task.state))
    .filter(({ record }) => !limits?.alone || wanted?.has(record.head.id));
}
