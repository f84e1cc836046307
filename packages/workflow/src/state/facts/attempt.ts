import type {
  AttemptRecord,
  CheckRecord,
  ConversationRecord,
  SpawnLine,
} from '@cli-router/store/internal';
import type { Failure } from '../failure.js';
import { addSeconds, isSameAttempt, keyOf } from '../run-state.js';
import type { AttemptId, RunningAttempt, RunState } from '../run-state.js';
import { judged, unchanged, updateAttempt } from './update.js';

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

  /** It comes a second time if the conversation that was to be continued is lost. */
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

  /** Its process is gone, or was never started. If it answered, the record is `unsettled`. */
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

  /** It gave no answer, and nothing more will be done about it. */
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

  /** The whole change of its stage's worktree. */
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

  /** The work behind its answer is gone, or no longer fits, so the stage starts afresh. */
  attempt_discarded: (state: RunState, { id, failure }: About<{ failure: Failure }>): RunState =>
    updateAttempt(state, id, () => ({ ...failure, unsettled: undefined })),
};
