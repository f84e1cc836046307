// One task's turn, from its start to its landing.
import type { Usage } from '@cli-router/core';
import type { SeenTask } from '../../tasks/identity.js';
import type { Handoff, SavedWork, TaskEnding } from '../entries.js';
import {
  unheardRemarks,
  type BacklogState,
  type EarlierWork,
  type TaskRecord,
  type TaskRun,
  type TaskWork,
} from '../state.js';
import { sendBack } from './requests.js';
import { dropTask, updateTask, type OfTask } from './update.js';

export interface RunStarted {
  readonly run_id: string;
  readonly run_dir: string;
  /** The worktree as it was handed over: its base, and whatever the setup changed. */
  readonly start: string;
  /** How many of the task's remarks the run has been given. */
  readonly heard?: number;
}

/** What a task has no more use for once a version of it is on the branch. */
const LANDED = { reworks: undefined, lastTry: undefined, branch: undefined };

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

  /** This is recorded before the run starts an agent. */
  run_started(state: BacklogState, fact: OfTask<RunStarted>): void {
    const { task, run_id: id, run_dir: dir, start, heard = 0 } = fact;
    updateWork(state, task, { run: id, start, saved: undefined });
    updateTask(state, task, ({ runs }) => {
      const last = runs.at(-1);
      if (last?.id === id) return { runs: runs.with(-1, { ...last, heard }) };
      return { runs: [...runs, { id, dir, usage: undefined, period: state.period, heard }] };
    });
  },

  /** The task's next run goes on from a change that it has made on `base`. */
  work_continued(
    state: BacklogState,
    { task, base, from }: OfTask<{ base: string; from: EarlierWork }>,
  ): void {
    updateTask(state, task, ({ work }) => ({
      work: work && { base, worktree: work.worktree, from },
    }));
  },

  /** A run that is under way has cost this much in all. */
  run_spent(
    state: BacklogState,
    { task, run_id, dollars }: OfTask<{ run_id: string; dollars: number }>,
  ): void {
    updateRun(state, task, run_id, () => ({ spent: dollars }));
  },

  /** `usage` is the whole run's, however often it was resumed, but lacks an attempt that was `killed`. */
  run_ended(
    state: BacklogState,
    fact: OfTask<{ run_id: string; usage: Usage; handoff?: Handoff; killed?: boolean }>,
  ): void {
    updateRun(state, fact.task, fact.run_id, ({ handoff, spent }) => ({
      usage: fact.usage,
      handoff: fact.handoff ?? handoff,
      spent: fact.killed ? spent : undefined,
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

  /** This is recorded before the branch moves, so that after a kill the branch can be asked whether it did. */
  task_landing(state: BacklogState, { task, ending }: OfTask<{ ending: TaskEnding }>): void {
    updateTask(state, task, () => ({ landing: ending }));
  },

  task_ended(state: BacklogState, ending: OfTask<TaskEnding>, time: string): void {
    updateTask(state, ending.task, (task) => ({ ...ended(task, ending), endedAt: time }));
    const { branch, session } = state;
    // A rework has taken its place through a rewrite, and is on the branch already.
    if (branch && ending.commit !== undefined && !state.landed.includes(ending.task)) {
      state.branch = { ...branch, tip: ending.commit };
      state.landed.push(ending.task);
    }
    const task = state.tasks.get(ending.task);
    // A remark may have come too late for the turn that has ended.
    const isOver = task && !['pending', 'cancelled', 'failed'].includes(task.progress);
    if (isOver && unheardRemarks(task).length > 0) sendBack(state, ending.task);
    if (!session) return;
    if (ending.state === 'landed') session.failuresInARow = 0;
    if (ending.state === 'failed' || ending.state === 'no_change') session.failuresInARow++;
  },

  /** The user accepts a held task whose commit is on the branch. */
  task_accepted(state: BacklogState, { task, outcome }: OfTask<{ outcome: string }>): void {
    updateTask(state, task, ({ ending, isAmended }) => ({
      progress: 'landed',
      ending: {
        ...ending,
        state: 'landed',
        outcome: isAmended ? 'unverified' : outcome,
        holds: undefined,
      },
    }));
  },

  /** The user takes the version that had landed, in place of a rework. */
  rework_withdrawn(state: BacklogState, { task }: OfTask): void {
    updateTask(state, task, ({ reworks, remarks, runs }) => {
      if (!reworks) return {};
      const kept = runs.findIndex(({ id }) => id === reworks.run);
      const heard = runs[kept]?.heard ?? 0;
      return {
        ...LANDED,
        progress: reworks.ending.state,
        ending: reworks.ending,
        work: undefined,
        isSentBack: undefined,
        remarks: remarks?.slice(0, heard),
        runs: runs.map((run, at) => (at > kept ? { ...run, heard, isWithdrawn: true } : run)),
      };
    });
  },

  /** The user drops a task that has no commit on the branch. */
  task_dropped(state: BacklogState, { task }: OfTask): void {
    dropTask(state, task);
  },
};

function updateWork(state: BacklogState, id: string, changes: Partial<TaskWork>): void {
  updateTask(state, id, ({ work }) => ({ work: work && { ...work, ...changes } }));
}

function updateRun(
  state: BacklogState,
  task: string,
  id: string,
  change: (run: TaskRun) => Partial<TaskRun>,
): void {
  updateTask(state, task, ({ runs }) => ({
    runs: runs.map((run) => (run.id === id ? { ...run, ...change(run) } : run)),
  }));
}

function ended(
  { progress, work, branch, isSentBack }: TaskRecord,
  ending: TaskEnding,
): Partial<TaskRecord> {
  const { state } = ending;
  const isAnswered = state === 'pending' && work?.isAnswered;
  const goesOn = progress !== 'cancelled' && (state === 'pending' || state === 'needs_answer');
  return {
    progress: progress === 'cancelled' && state !== 'landed' ? 'cancelled' : state,
    ending,
    work: goesOn && work ? { ...work, isAnswered } : undefined,
    landing: undefined,
    branch: ending.branch ?? branch,
    isSentBack: state === 'pending' && isSentBack,
    ...(ending.commit !== undefined && { ...LANDED, isAmended: undefined }),
  };
}
