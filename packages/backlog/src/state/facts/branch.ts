// The branch on which tasks land, and what becomes of it.
import type { Placed, Rewrite, TaskEnding } from '../entries.js';
import type { BacklogState, TaskRecord } from '../state.js';
import { dropTask, retireMerged, updateTask } from './update.js';

const AMENDED = {
  code: 'amended',
  message:
    'You have changed the branch at or below its commit, so its evidence is of other files. A merge runs the checks again.',
};

export const BRANCH_FACTS = {
  /** The branch is put at `base`, the tip of the user's branch `onto`; that is `null` for a detached HEAD. */
  branch_started(
    state: BacklogState,
    fact: { branch: string; base: string; onto?: string | null },
  ): void {
    const { branch: name, base, onto } = fact;
    if (state.branch && state.landed.length > 0) state.oldTips.push(state.branch.tip);
    state.branch = { name, base, tip: base, onto };
    state.landed = [];
  },

  /** Somebody else has added commits to the branch. */
  branch_moved(state: BacklogState, { tip }: { tip: string }): void {
    state.branch &&= { ...state.branch, tip };
  },

  /** This is recorded before the branch moves, so that after a kill the branch can be asked whether it did. */
  rewrite_begun(state: BacklogState, { rewrite }: { rewrite: Rewrite }): void {
    state.rewriting = rewrite;
  },

  rewrite_ended(state: BacklogState, { moved }: { moved: boolean }): void {
    const { branch, rewriting } = state;
    state.rewriting = undefined;
    if (!moved || !branch || !rewriting) return;
    const { base, tip, old_tip, kept, taken_off, merged, dropped, amended = [] } = rewriting;
    state.branch = { ...branch, base, tip };
    state.oldTips.push(old_tip);
    state.landed = kept.map(({ task }) => task);
    for (const { task, ...placed } of kept)
      updateTask(state, task, (record) => movedTo(record, placed));
    for (const id of amended) updateTask(state, id, asAmended);
    for (const { task, reason } of taken_off)
      updateTask(state, task, (record) => takenOff(record, reason));
    for (const id of merged) noteMerged(state, id, true);
    if (dropped !== undefined) dropTask(state, dropped);
  },

  /** These tasks are in the user's branch `into`, which is now at `head`. */
  tasks_merged(
    state: BacklogState,
    fact: { tasks: readonly string[]; marked?: readonly string[]; into: string; head: string },
  ): void {
    const { tasks, into, marked = [] } = fact;
    for (const id of tasks) {
      noteMerged(state, id);
      updateTask(state, id, () => ({ mergedIn: fact.head }));
    }
    // A task that its file shows as open after this has been opened again.
    for (const id of marked)
      updateTask(state, id, ({ head }) => ({ head: { ...head, status: 'done' } }));
    state.branch &&= { ...state.branch, onto: into };
  },

  /** The user's branch no longer has these tasks, and the backlog's still does. */
  merge_undone(state: BacklogState, { tasks }: { tasks: readonly string[] }): void {
    for (const id of tasks) updateTask(state, id, () => ({ progress: 'landed' }));
  },

  /** The branches and worktrees are gone. Every task that was not merged is as if it never ran. */
  backlog_discarded(state: BacklogState): void {
    Object.assign(state, {
      branch: undefined,
      landed: [],
      oldTips: [],
      rewriting: undefined,
      baseline: undefined,
    });
    state.worktrees.clear();
    // Nobody will post a discarded task a second time, so it must not start again unasked.
    const progress = state.source.kind === 'feed' ? 'cancelled' : 'pending';
    for (const [id, task] of state.tasks) {
      const { head, added, answers } = task;
      const runs = task.runs.map((run) => ({ ...run, heard: 0 }));
      if (task.progress !== 'merged') state.tasks.set(id, { head, added, runs, answers, progress });
    }
  },
};

/** If the task was being reworked, what the user said of it is now a follow-up. */
function noteMerged(state: BacklogState, id: string, isUnmarked = false): void {
  const reworks = state.tasks.get(id)?.reworks;
  if (reworks) retireMerged(state, id, reworks);
  else
    updateTask(state, id, () => ({
      progress: 'merged',
      isUnmarked,
      followsUp: undefined,
      isReopened: undefined,
    }));
}

function movedTo({ reworks, ending }: TaskRecord, placed: Placed): Partial<TaskRecord> {
  if (reworks) return { reworks: { ...reworks, ending: { ...reworks.ending, ...placed } } };
  return { ending: ending && { ...ending, ...placed } };
}

function asAmended({ reworks, ending }: TaskRecord): Partial<TaskRecord> {
  const unverified = (old: TaskEnding): TaskEnding => ({
    ...old,
    outcome: old.outcome === 'verified' ? 'unverified' : old.outcome,
    cautions: [...(old.cautions ?? []).filter(({ code }) => code !== AMENDED.code), AMENDED],
  });
  if (reworks)
    return { isAmended: true, reworks: { ...reworks, ending: unverified(reworks.ending) } };
  return { isAmended: true, ending: ending && unverified(ending) };
}

function takenOff({ reworks, progress }: TaskRecord, reason: string): Partial<TaskRecord> {
  if (progress === 'merged') return {};
  return reworks
    ? { reworks: undefined }
    : { progress: 'pending', ending: undefined, redone: reason };
}
