import type {
  AttemptRecord,
  CheckRecord,
  CommandResult,
  ConversationRecord,
  Evidence,
  SpawnLine,
} from '@cli-router/store/internal';
import type { CheckRun } from '../check-run.js';
import type { Failure } from '../failure.js';
import {
  addSeconds,
  isSameAttempt,
  judged,
  keyOf,
  unchanged,
  updateAttempt,
  type AttemptId,
  type RunningAttempt,
  type RunState,
} from '../run-state.js';

/** A fact about one attempt. */
export type About<Details = unknown> = { readonly id: AttemptId } & Details;

/** How an answer fared. One that is not `final` is verified again by the next resume. */
export interface Verdict {
  readonly failure?: Failure | undefined;
  readonly final: boolean;
}

export const ATTEMPT_FACTS = {
  /** `asked` is the route that the stage began its round on. */
  attempt_started: (
    state: RunState,
    { start, artifacts }: RunningAttempt & { asked: SpawnLine['task'] },
  ): RunState => ({
    ...state,
    running: [...state.running, { start, artifacts }],
    waiting: state.waiting.filter(({ key }) => key !== keyOf(start)),
  }),

  tree_marked: (state: RunState, { id, tree }: About<{ tree: string }>): RunState => ({
    ...state,
    marks: [...state.marks, { id, tree }],
  }),

  /** An attempt sends a second prompt if the conversation that it was to continue is lost. */
  prompt_sent: (
    state: RunState,
    { id, conversation }: About<{ conversation: ConversationRecord }>,
  ): RunState => {
    const sent = { conversation, continued: conversation.continues && (true as const) };
    const running = state.running.map((attempt) =>
      isSameAttempt(attempt.start, id)
        ? { ...attempt, start: { ...attempt.start, ...sent } }
        : attempt,
    );
    return { ...state, running };
  },

  /** The attempt's process is gone, or was never started. If it answered, the record is `unsettled`. */
  attempt_ended: (state: RunState, { record }: { record: AttemptRecord }): RunState => ({
    ...state,
    attempts: [...state.attempts, judged(record)],
    running: state.running.filter(({ start }) => !isSameAttempt(start, record)),
  }),

  changes_recorded: (
    state: RunState,
    {
      id,
      changes,
      trees,
      diff,
    }: About<Pick<AttemptRecord, 'changes' | 'trees'> & { diff?: string | undefined }>,
  ): RunState => ({
    ...updateAttempt(state, id, () => ({ changes, trees, artifacts: { diff } })),
    marks: state.marks.filter((mark) => !isSameAttempt(mark.id, id)),
  }),

  changes_undone: (state: RunState, { id }: About): RunState => ({
    ...updateAttempt(state, id, () => ({ restored: true })),
    work: state.work?.filter(({ by }) => !(by && isSameAttempt(by, id))),
  }),

  /** The attempt gave no answer, and nothing more will be done about it. */
  attempt_failed: unchanged as (state: RunState, fact: About) => RunState,

  /** An answer that could not be saved when it came has been read from `stdout` again. */
  answer_saved: (
    state: RunState,
    { id, extracted, bytes }: About<{ extracted: string; bytes: number }>,
  ): RunState =>
    updateAttempt(state, id, () => ({ extracted_bytes: bytes, artifacts: { extracted } })),

  verification_started: (state: RunState, { id }: About): RunState =>
    updateAttempt(state, id, () => ({
      exit_code: 0,
      failure_kind: null,
      error: null,
      checks: undefined,
      checked_tree: undefined,
      evidence: undefined,
    })),

  output_written: (state: RunState, { id, file }: About<{ file: string }>): RunState =>
    updateAttempt(state, id, () => ({ output_file: file })),

  check_finished: (state: RunState, { id, check }: About<{ check: CheckRecord }>): RunState =>
    updateAttempt(state, id, ({ checks = [] }) => ({ checks: [...checks, check] })),

  /** `diff` names the whole change in the stage's worktree. */
  diff_saved: (state: RunState, { id, diff }: About<{ diff: string }>): RunState =>
    updateAttempt(state, id, ({ artifacts: { diff: own = diff } }) => ({
      artifacts: own === diff ? { diff } : { stage_diff: diff },
    })),

  verification_ended: (
    state: RunState,
    { id, failure, final, seconds }: About<Verdict & { seconds: number }>,
    time: string,
  ): RunState =>
    updateAttempt(state, id, ({ duration_seconds }) => ({
      ...failure,
      unsettled: final ? undefined : true,
      finished_at: time,
      duration_seconds: addSeconds(duration_seconds, seconds),
    })),

  /** The work behind the attempt's answer is gone, or no longer fits, so the stage starts afresh. */
  attempt_discarded: (state: RunState, { id, failure }: About<{ failure: Failure }>): RunState =>
    updateAttempt(state, id, () => ({ ...failure, unsettled: undefined })),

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

  /** `tree` is what the attempt's checks left, once all had passed. */
  tree_checked: (state: RunState, { id, tree }: About<{ tree: string }>): RunState =>
    updateAttempt(state, id, () => ({ checked_tree: tree })),

  read_only_changes_settled: (
    state: RunState,
    { id, choice }: About<{ choice: 'keep' | 'undo' }>,
  ): RunState => updateAttempt(state, id, () => ({ read_only_changes: choice })),

  /** Recorded before protected files are put back, so that a resume never takes them for lost work. */
  files_refused: (
    state: RunState,
    { id, files }: About<{ files: readonly string[] }>,
  ): RunState => ({
    ...state,
    work: state.work?.map((work) =>
      work.by && isSameAttempt(work.by, id) ? { ...work, refused: files } : work,
    ),
  }),

  /** The protected files that the attempt changed have been put back. */
  files_put_back: (state: RunState, { id, files }: About<{ files: readonly string[] }>): RunState =>
    updateAttempt(state, id, () => ({ put_back: files })),
};
