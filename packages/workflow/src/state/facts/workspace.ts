import type { Change } from '@cli-router/git/internal';
import type { GitRecord, WorktreeRecord } from '@cli-router/store/internal';
import {
  unchanged,
  updateStage,
  type Keyed,
  type MergedWork,
  type RunState,
} from '../run-state.js';

export const WORKSPACE_FACTS = {
  git_noted: (state: RunState, { git }: { git: GitRecord }): RunState => ({
    ...state,
    git: { ...state.git, ...git },
  }),

  git_slow: unchanged as (state: RunState, fact: { command: string }) => RunState,

  branch_made: (state: RunState, { branch }: { branch: string }): RunState => ({
    ...state,
    branch,
  }),

  head_noted: (state: RunState, { head }: { head: string | null }): RunState => ({
    ...state,
    first_head: head,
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

  /** The branch's checkout was deleted under the run, which is back at the branch's tree, `last`. */
  checkout_lost: (state: RunState, { last }: { last: string }): RunState => ({
    ...state,
    trees: state.trees && { ...state.trees, last },
  }),

  /** Where the only copy of a stage's unmerged work is: in the folder, or in `tree`. */
  worktree_noted: (
    state: RunState,
    { key, worktree }: Keyed & { worktree: WorktreeRecord },
  ): RunState => updateStage(state, key, { worktree }),

  worktree_merged: (state: RunState, { key }: Keyed): RunState =>
    updateStage(state, key, { worktree: undefined }),

  work_added: (state: RunState, { work }: { work: MergedWork }): RunState => ({
    ...state,
    work: [...(state.work ?? []), work],
  }),

  /** The work of these stages is no longer looked for: they are redone, or the run is done. */
  work_forgotten: (state: RunState, { keys }: { keys: readonly string[] }): RunState => ({
    ...state,
    work: state.work?.filter(({ key }) => !keys.includes(key)),
  }),

  /** The user has been told that work is missing, or it is there again. */
  work_checked: (state: RunState, { missing }: { missing: boolean }): RunState => ({
    ...state,
    work_missing: missing,
  }),

  run_undone: (
    state: RunState,
    fact: { files: readonly string[]; change?: Change },
    time: string,
  ): RunState => ({
    ...state,
    undone_at: time,
    undo: fact.change,
  }),

  run_redone: (state: RunState): RunState => ({ ...state, undone_at: undefined, undo: undefined }),
};
