// The branch on which tasks land, and what becomes of it.
import type { BacklogState } from '../state.js';
import { updateTask } from './update.js';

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

  /** These tasks are in the user's branch `into`, which is now at `head`. */
  tasks_merged(
    state: BacklogState,
    {
      tasks,
      into,
      marked = [],
    }: { tasks: readonly string[]; marked?: readonly string[]; into: string; head: string },
  ): void {
    for (const id of tasks) updateTask(state, id, () => ({ progress: 'merged' }));
    // A task that its file shows as open after this has been opened again.
    for (const id of marked)
      updateTask(state, id, ({ head }) => ({ head: { ...head, status: 'done' } }));
    state.branch &&= { ...state.branch, onto: into };
  },

  /** The branches and worktrees are gone. Every task that was not merged is as if it never ran. */
  backlog_discarded(state: BacklogState): void {
    Object.assign(state, { branch: undefined, landed: [], oldTips: [], baseline: undefined });
    state.worktrees.clear();
    // Nobody will post a discarded task a second time, so it must not start again unasked.
    const progress = state.source.kind === 'feed' ? 'cancelled' : 'pending';
    for (const [id, task] of state.tasks) {
      const { head, added, runs, answers } = task;
      if (task.progress !== 'merged') state.tasks.set(id, { head, added, runs, answers, progress });
    }
  },
};
