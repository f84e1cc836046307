// The branch on which tasks land, and what becomes of it.
import type { BacklogState } from '../state.js';
import { updateTask } from './update.js';

export const BRANCH_FACTS = {
  /** The branch is put at `base`. */
  branch_started(state: BacklogState, { branch, base }: { branch: string; base: string }): void {
    state.branch = { name: branch, base, tip: base };
    state.landed = [];
  },

  /** Somebody else has added commits to the branch. */
  branch_moved(state: BacklogState, { tip }: { tip: string }): void {
    state.branch &&= { ...state.branch, tip };
  },

  /** These tasks are in the user's branch `into`, which is now at `head`. */
  tasks_merged(
    state: BacklogState,
    { tasks }: { tasks: readonly string[]; into: string; head: string },
  ): void {
    for (const id of tasks) updateTask(state, id, () => ({ progress: 'merged' }));
  },

  /** The branches and worktrees are gone. Every task that was not merged is as if it never ran. */
  backlog_discarded(state: BacklogState): void {
    Object.assign(state, { branch: undefined, landed: [], baseline: undefined });
    state.worktrees.clear();
    // Nobody will post a discarded task a second time, so it must not start again unasked.
    const progress = state.source.kind === 'feed' ? 'cancelled' : 'pending';
    for (const [id, task] of state.tasks) {
      const { head, added, runs, answers } = task;
      if (task.progress !== 'merged') state.tasks.set(id, { head, added, runs, answers, progress });
    }
  },
};
