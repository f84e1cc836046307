// One task's turn, from its start to its landing.
import type { Usage } from '@cli-router/core';
import type { SeenTask } from '../../tasks/identity.js';
import type { Handoff, SavedWork, TaskEnding } from '../entries.js';
import type { BacklogState, TaskRecord, TaskWork } from '../state.js';
import { updateTask, type OfTask } from './update.js';

interface RunStarted {
  readonly run_id: string;
  readonly run_dir: string;
  /** The worktree as it was handed over: its base, and whatever the setup changed. */
  readonly start: string;
}

export const TASK_FACTS = {
  /** The task's turn begins, in a worktree that is at `base` or holds its unfinished work. */
  task_started(
    state: BacklogState,
    { task: id, base, worktree, seen }: OfTask<{ base: string; worktree: string; seen?: SeenTask }>,
    time: string,
  ): void {
    updateTask(state, id, ({ work, head, begunAs, redone, startedAt }) => ({
      progress: 'running',
      begunAs: work?.run === undefined ? (seen ?? head) : begunAs,
      ending: undefined,
      work: { ...work, base, worktree },
      startedAt: work || redone ? startedAt : time,
      endedAt: undefined,
    }));
    state.session?.started.add(id);
  },

  /** Comes before the run starts an agent. */
  run_started(state: BacklogState, { task, run_id, run_dir, start }: OfTask<RunStarted>): void {
    const run = { id: run_id, dir: run_dir, usage: undefined, period: state.period };
    updateWork(state, task, { run: run_id, start, saved: undefined });
    updateTask(state, task, ({ runs }) => ({
      runs: runs.at(-1)?.id === run_id ? runs : [...runs, run],
    }));
  },

  /** `usage` is the whole run's, however often it was resumed. */
  run_ended(
    state: BacklogState,
    { task, run_id, usage, handoff }: OfTask<{ run_id: string; usage: Usage; handoff?: Handoff }>,
  ): void {
    updateTask(state, task, ({ runs }) => ({
      runs: runs.map((run) =>
        run.id === run_id ? { ...run, usage, handoff: handoff ?? run.handoff } : run,
      ),
    }));
  },

  /** The task's work is in a commit on its base, and it needs its worktree no longer. */
  work_saved(state: BacklogState, { task, saved }: OfTask<{ saved: SavedWork }>): void {
    updateWork(state, task, { saved });
    updateTask(state, task, ({ work, commits = [] }) => ({
      commits: saved.commit === work?.base ? commits : [...commits, saved.commit],
    }));
  },

  /** The task's change did not fit the new tip, so it starts again from there. */
  task_redone(
    state: BacklogState,
    fact: OfTask<{ reason: string; branch?: string | undefined }>,
  ): void {
    updateTask(state, fact.task, ({ branch }) => ({
      work: undefined,
      redone: fact.reason,
      branch: fact.branch ?? branch,
    }));
  },

  /** Comes before the branch moves, so that after a kill the branch can be asked whether it did. */
  task_landing(state: BacklogState, { task, ending }: OfTask<{ ending: TaskEnding }>): void {
    updateWork(state, task, { landing: ending });
  },

  task_ended(state: BacklogState, ending: OfTask<TaskEnding>, time: string): void {
    updateTask(state, ending.task, (task) => ({ ...ended(task, ending), endedAt: time }));
    const { branch, session } = state;
    if (branch && ending.commit !== undefined) {
      state.branch = { ...branch, tip: ending.commit };
      state.landed.push(ending.task);
    }
    if (!session) return;
    if (ending.state === 'landed') session.failuresInARow = 0;
    if (ending.state === 'failed' || ending.state === 'no_change') session.failuresInARow++;
  },
};

function updateWork(state: BacklogState, id: string, changes: Partial<TaskWork>): void {
  updateTask(state, id, ({ work }) => ({ work: work && { ...work, ...changes } }));
}

function ended({ progress, work, branch }: TaskRecord, ending: TaskEnding): Partial<TaskRecord> {
  const { state } = ending;
  const isAnswered = state === 'pending' && work?.isAnswered;
  const goesOn = progress !== 'cancelled' && (state === 'pending' || state === 'needs_answer');
  return {
    progress: progress === 'cancelled' && state !== 'landed' ? 'cancelled' : state,
    ending,
    work: goesOn && work ? { ...work, isAnswered, landing: undefined } : undefined,
    branch: state === 'landed' ? undefined : (ending.branch ?? branch),
  };
}
