// What a person may ask of one task.
import { canRun } from '../../tasks/status.js';
import { lastRun, type BacklogState, type TaskRecord } from '../state.js';
import { retireMerged, updateSession, updateTask, type OfTask } from './update.js';

export const REQUEST_FACTS = {
  task_answered(state: BacklogState, { task, text }: OfTask<{ text: string }>): void {
    updateTask(state, task, (record) => answered(record, text));
    state.session?.wanted.add(task);
  },

  task_retried(state: BacklogState, { task }: OfTask): void {
    updateTask(state, task, retried);
    letGoOn(state, task);
    // The retries with which a start begins are subject to its limits.
    if (state.session?.isOpen) state.session.wanted.add(task);
  },

  /** The user's words, for a task in any state. */
  task_continued(state: BacklogState, { task, text }: OfTask<{ text: string }>): void {
    sendBack(state, task, text);
    letGoOn(state, task);
  },

  /** The task keeps its work, and waits for the backlog's next start. */
  task_stopped(state: BacklogState, { task }: OfTask): void {
    state.session?.stopped.add(task);
  },

  task_cancelled(state: BacklogState, { task }: OfTask): void {
    updateTask(state, task, ({ progress, work }) => ({
      progress: 'cancelled',
      work: progress === 'running' ? work : undefined,
      isSentBack: undefined,
    }));
  },
};

/** Makes a task run again, or go on, with a new remark or with those that it has not heard. */
export function sendBack(state: BacklogState, id: string, remark?: string): void {
  const task = state.tasks.get(id);
  if (!task) return;
  const { progress, ending, remarks = [], head } = task;
  const version = ending?.commit === undefined ? undefined : { ending, run: lastRun(task)?.id };
  if (progress === 'merged' && version) retireMerged(state, id, version);
  else if (version) updateTask(state, id, () => ({ reworks: version }));

  const isRepeated = task.isSentBack && progress === 'pending' && remarks.at(-1) === remark;
  const all = remark === undefined || isRepeated ? remarks : [...remarks, remark];
  updateTask(state, id, (record) => ({
    ...nextTry({ ...record, remarks: all }),
    isSentBack: true,
    isReopened: record.isReopened ?? !(canRun(head.status) && state.order.includes(id)),
  }));
  state.session?.wanted.add(id);
}

function nextTry(task: TaskRecord): Partial<TaskRecord> {
  const { progress, remarks = [], runs } = task;
  if (progress === 'running' || progress === 'pending') return { remarks };
  if (progress !== 'needs_answer') return { ...retried(task), remarks };
  // An agent that waits for an answer takes the words as that, and so in its own conversation.
  const heard = runs.at(-1)?.heard ?? 0;
  return { ...answered(task, remarks.slice(heard).join('\n\n')), remarks: remarks.slice(0, heard) };
}

function answered({ work, ending, answers = [] }: TaskRecord, answer: string): Partial<TaskRecord> {
  return {
    progress: 'pending',
    ending: undefined,
    work: work && { ...work, isAnswered: true },
    answers: [...answers, { question: ending?.question ?? '', answer }],
  };
}

function retried({ ending, lastTry }: TaskRecord): Partial<TaskRecord> {
  const hasMissed = ending && ending.commit === undefined && ending.state !== 'pending';
  return {
    progress: 'pending',
    ending: undefined,
    work: undefined,
    redone: undefined,
    isDropped: undefined,
    lastTry: hasMissed ? ending : lastTry,
  };
}

function letGoOn(state: BacklogState, task: string): void {
  updateSession(state, { failuresInARow: 0, paused: undefined });
  state.session?.stopped.delete(task);
}
