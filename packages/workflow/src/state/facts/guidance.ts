// What agents ask of the user, and what the user tells a run that has stopped.
import type { UserMessage } from '@cli-router/store/internal';
import { keyOf, progressOf, roundOf, type Keyed, type RunState } from '../run-state.js';
import type { About } from './attempt.js';
import { openRound } from './stage.js';
import { updateAttempt, updateStage } from './update.js';

export const GUIDANCE_FACTS = {
  question_asked: (state: RunState, { id, question }: About<{ question: string }>): RunState =>
    updateStage(
      updateAttempt(state, id, () => ({ question })),
      keyOf(id),
      { question },
    ),

  question_answered: (state: RunState, { key, text }: Keyed & { text: string }): RunState => {
    const { question } = progressOf(state, { key });
    return updateStage(tell(state, key, { text, question }), key, { question: undefined });
  },

  /** For whichever agent starts next. */
  note_given: (state: RunState, { text }: { text: string }): RunState => ({
    ...state,
    notes: [...(state.notes ?? []), text],
  }),

  notes_delivered: (state: RunState, { key }: Keyed): RunState => ({
    ...(state.notes ?? []).reduce((next, text) => tell(next, key, { text }), state),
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

function tell(state: RunState, key: string, message: UserMessage): RunState {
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
