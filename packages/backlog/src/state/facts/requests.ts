// What a person may ask of one task.
import type { BacklogState } from '../state.js';
import { updateSession, updateTask, type OfTask } from './update.js';

export const REQUEST_FACTS = {
  task_answered(state: BacklogState, { task, text }: OfTask<{ text: string }>): void {
    updateTask(state, task, ({ work, ending, answers = [] }) => ({
      progress: 'pending',
      ending: undefined,
      work: work && { ...work, isAnswered: true },
      answers: [...answers, { question: ending?.question ?? '', answer: text }],
    }));
  },

  task_retried(state: BacklogState, { task }: OfTask): void {
    updateTask(state, task, () => ({
      progress: 'pending',
      ending: undefined,
      work: undefined,
      redone: undefined,
    }));
    updateSession(state, { failuresInARow: 0, paused: undefined });
    state.session?.stopped.delete(task);
  },

  /** The task keeps its work, and waits for the backlog's next start. */
  task_stopped(state: BacklogState, { task }: OfTask): void {
    state.session?.stopped.add(task);
  },

  task_cancelled(state: BacklogState, { task }: OfTask): void {
    updateTask(state, task, ({ progress, work }) => ({
      progress: 'cancelled',
      work: progress === 'running' ? work : undefined,
    }));
  },
};
