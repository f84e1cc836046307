import type { CommandResult, Evidence } from '@cli-router/store/internal';
import type { CheckRun } from '../check-run.js';
import { isSameAttempt, type RunState } from '../run-state.js';
import type { About } from './attempt.js';
import { updateAttempt } from './update.js';

export const GUARD_FACTS = {
  /** A command check on the tree as it was before any edit. */
  baseline_checked: (state: RunState, { result }: { result: CommandResult }): RunState => ({
    ...state,
    baseline: [...(state.baseline ?? []), result],
  }),

  /** The checks ran in a clean worktree. */
  checks_ran: (state: RunState, { run }: { run: CheckRun }): RunState => ({
    ...state,
    check_runs: [...(state.check_runs ?? []), run],
  }),

  evidence_gathered: (state: RunState, { id, evidence }: About<{ evidence: Evidence }>): RunState =>
    updateAttempt(state, id, () => ({ evidence })),

  /** The user accepts the held work, for as long as it is this tree. */
  holds_accepted: (state: RunState, { tree }: Pick<Evidence, 'tree'>): RunState => ({
    ...state,
    accepted: { tree },
  }),

  /** The tree as its checks, which all passed, left it. */
  tree_checked: (state: RunState, { id, tree }: About<{ tree: string }>): RunState =>
    updateAttempt(state, id, () => ({ checked_tree: tree })),

  read_only_changes_settled: (
    state: RunState,
    { id, choice }: About<{ choice: 'keep' | 'undo' }>,
  ): RunState => updateAttempt(state, id, () => ({ read_only_changes: choice })),

  /** Comes before they are put back, so that a resume never takes them for lost work. */
  files_refused: (
    state: RunState,
    { id, files }: About<{ files: readonly string[] }>,
  ): RunState => ({
    ...state,
    work: state.work?.map((work) =>
      work.by && isSameAttempt(work.by, id) ? { ...work, refused: files } : work,
    ),
  }),

  /** The protected files that it changed are as they were before it. */
  files_put_back: (state: RunState, { id, files }: About<{ files: readonly string[] }>): RunState =>
    updateAttempt(state, id, () => ({ put_back: files })),
};
