import type { AttemptRecord, RacePlace } from '@cli-router/store/internal';
import {
  attemptsOf,
  findAttempt,
  isEntryOf,
  progressOf,
  roundOf,
  updateAttempt,
  updateStage,
  type Keyed,
  type RunState,
} from '../run-state.js';
import type { About } from './attempt.js';

export const RACE_FACTS = {
  /** `runners` are the keys of its entries and its judge, which join the stage in its round. */
  race_started: (
    state: RunState,
    { key, runners }: Keyed & { runners: readonly string[] },
  ): RunState => {
    const joined = runners.reduce((next, runner) => joinRound(next, { key }, runner), state);
    const { race_from = state.attempts.length } = progressOf(state, { key });
    return updateStage(joined, key, { race_from, messages: undefined });
  },

  race_placed: (state: RunState, { id, race }: About<{ race: RacePlace }>): RunState =>
    updateAttempt(state, id, () => ({ race })),

  /** `id` speaks for the stage: the winner, or the loser that came closest. It becomes the last attempt. */
  race_ended: (state: RunState, { key, id }: Keyed & About): RunState => {
    const last = findAttempt(state, id);
    const ran = new Set(attemptsOf(state, { key }));
    const others = state.attempts
      .filter((attempt) => attempt !== last)
      .map((attempt) => (ran.has(attempt) ? asLoser(attempt, last.race === 'won') : attempt));
    const attempts = [...others, { ...last, race: last.race ?? ('lost' as const) }];
    const closed = updateStage({ ...state, attempts }, key, { race_from: undefined });
    return [...ran].reduce(
      (next, entry) => updateStage(next, entry.key ?? key, { question: undefined }),
      closed,
    );
  },
};

/** Brings the entry or judge `key` into its stage's round, with the stage's messages. */
function joinRound(state: RunState, node: Keyed, key: string): RunState {
  const stage = progressOf(state, node);
  const own = progressOf(state, { key });
  const told = { messages: [...(own.messages ?? []), ...(stage.messages ?? [])] };
  if (roundOf(state, node) === roundOf(state, { key })) return updateStage(state, key, told);
  const { round, first_round, feedback } = stage;
  const entries = state.attempts.filter((attempt) => isEntryOf(attempt, node));
  const wasWon = entries.some(
    (entry) => entry.race === 'won' && entry.round === entries.at(-1)?.round,
  );
  // After a win the tree has moved on. Otherwise each entry mends its own work.
  const isFresh = wasWon || first_round === round;
  const work = isFresh ? { feedback, worktree: undefined } : {};
  return updateStage(state, key, { ...told, round, first_round, ...work });
}

function asLoser(attempt: AttemptRecord, hasWinner: boolean): AttemptRecord {
  const { failure_kind: kind, unsettled } = attempt;
  const wasCutShort =
    kind === 'interrupted' || (kind === null && unsettled && !attempt.question && !attempt.race);
  if (!wasCutShort)
    return { ...attempt, race: 'lost', unsettled: hasWinner ? undefined : unsettled };
  const error = hasWinner ? 'Stopped, as another entry won the race' : attempt.error;
  return { ...attempt, race: 'stopped', failure_kind: 'interrupted', unsettled: undefined, error };
}
