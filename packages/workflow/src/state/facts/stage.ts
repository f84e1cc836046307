import type { FailureKind } from '@cli-router/core/internal';
import type { UserMessage } from '@cli-router/store/internal';
import {
  keyOf,
  progressOf,
  roundOf,
  unchanged,
  updateAttempt,
  updateStage,
  type Keyed,
  type RunState,
  type Wait,
} from '../run-state.js';
import type { About } from './attempt.js';

export interface Fallback extends Keyed {
  readonly stage_id: string;
  readonly from: string;
  readonly to: string;
  readonly failure_kind: FailureKind;
  readonly reason: string;
}

export interface Rejection {
  /** The keys of the stage whose check failed, and of the first stage of its fix loop. */
  readonly gate: string;
  readonly start: string;
  /** The artifact that says why. */
  readonly feedback: string;
  readonly escalates: boolean;
  /** How many entries of `escalate` to pass over. */
  readonly skips?: number | undefined;
}

export const STAGE_FACTS = {
  approval_awaited: (state: RunState, { key }: Keyed): RunState =>
    updateStage(state, key, { approval: 'awaited' }),

  approval_given: (state: RunState, { key }: Keyed): RunState =>
    updateStage(state, key, { approval: 'given' }),

  /** The user edited the plan that this stage wrote; `revised` names the copy. */
  plan_revised: (state: RunState, { key, revised }: Keyed & { revised: string }): RunState =>
    updateStage(state, key, { revised }),

  plan_moved: (state: RunState, { file }: { file: string }): RunState => ({
    ...state,
    plan_path: file,
  }),

  /** For a stage that runs again within its round. */
  feedback_given: (state: RunState, { key, feedback }: Keyed & { feedback: string }): RunState =>
    updateStage(state, key, { feedback: [feedback] }),

  fell_back: unchanged as (state: RunState, fact: Fallback) => RunState,

  wait_started: (
    state: RunState,
    { key, tool, until, reason }: Wait & { stage_id: string },
  ): RunState => ({
    ...state,
    waiting: [...state.waiting.filter((wait) => wait.key !== key), { key, tool, until, reason }],
  }),

  /** The stages with these keys go into their next round. */
  rewound: (
    state: RunState,
    fact: { repeated: readonly string[]; rejections: readonly Rejection[] },
  ): RunState => fact.rejections.reduce(reject, fact.repeated.reduce(openRound, state)),

  question_asked: (state: RunState, { id, question }: About<{ question: string }>): RunState =>
    updateStage(
      updateAttempt(state, id, () => ({ question })),
      keyOf(id),
      { question },
    ),

  question_answered: (state: RunState, { key, text }: Keyed & { text: string }): RunState => {
    const { question } = progressOf(state, { key });
    return updateStage(addMessage(state, key, { text, question }), key, { question: undefined });
  },

  /** A note goes to whichever agent starts next. */
  note_given: (state: RunState, { text }: { text: string }): RunState => ({
    ...state,
    notes: [...(state.notes ?? []), text],
  }),

  notes_delivered: (state: RunState, { key }: Keyed): RunState => ({
    ...(state.notes ?? []).reduce((next, text) => addMessage(next, key, { text }), state),
    notes: undefined,
  }),

  /** The fix loop that this stage's checks ended may go on for so many more rounds. */
  rounds_granted: (state: RunState, { key, rounds }: Keyed & { rounds: number }): RunState => {
    const rejections = progressOf(state, { key }).rejections ?? 0;
    return updateStage(state, key, { granted: { after: rejections, rounds } });
  },

  /** The stages with these keys begin again, with fix loops as good as new. */
  restarted: (state: RunState, { keys }: { keys: readonly string[] }): RunState =>
    keys.reduce(restart, state),
};

function openRound(state: RunState, key: string): RunState {
  const round = roundOf(state, { key }) + 1;
  return updateStage(state, key, {
    round,
    feedback: undefined,
    revised: undefined,
    question: undefined,
  });
}

function reject(state: RunState, { gate, start, feedback, escalates, skips }: Rejection): RunState {
  const { rejections = 0, skipped_escalations: skipped = 0 } = progressOf(state, { key: gate });
  const counts = {
    rejections: rejections + 1,
    ...(skips && { skipped_escalations: skipped + skips }),
  };
  return updateStage(updateStage(state, gate, counts), start, {
    feedback: [...(progressOf(state, { key: start }).feedback ?? []), feedback],
    ...(escalates && { escalated_by: gate }),
  });
}

function addMessage(state: RunState, key: string, message: UserMessage): RunState {
  const { messages = [] } = progressOf(state, { key });
  return updateStage(state, key, { messages: [...messages, message] });
}

function restart(state: RunState, key: string): RunState {
  return updateStage(openRound(state, key), key, {
    first_round: roundOf(state, { key }) + 1,
    rejections: undefined,
    escalated_by: undefined,
    skipped_escalations: undefined,
    granted: undefined,
  });
}
