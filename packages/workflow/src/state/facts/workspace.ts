import type { WorktreeRecord } from '@cli-router/store';
import type { Keyed, RunState } from '../run-state.js';
import { updateStage } from './update.js';

export const WORKSPACE_FACTS = {
  branch_made: (state: RunState, { branch }: { branch: string }): RunState => ({
    ...state,
    branch,
  }),

  /** The tree against which the run's change is measured. */
  base_noted: (state: RunState, { base }: { base: string }): RunState => ({
    ...state,
    trees: { base },
  }),

  /** The run's whole change, from `base` to `last`, is in the artifact `diff`. */
  change_saved: (
    state: RunState,
    { base, last, diff }: { base: string; last: string; diff: string },
  ): RunState => ({ ...state, diff, trees: { base, last } }),

  /** Where the only copy of a stage's unmerged work is: in the folder, or in `tree`. */
  worktree_noted: (
    state: RunState,
    { key, worktree }: Keyed & { worktree: WorktreeRecord },
  ): RunState => updateStage(state, key, { worktree }),

  worktree_merged: (state: RunState, { key }: Keyed): RunState =>
    updateStage(state, key, { worktree: undefined }),
};
