import { foldBy, type Dated, type FactsOf } from '@cli-router/store/internal';
import { ATTEMPT_FACTS } from './facts/attempt.js';
import { RACE_FACTS } from './facts/race.js';
import { FIRST_FACTS, RUN_FACTS } from './facts/run.js';
import { STAGE_FACTS } from './facts/stage.js';
import { WORKSPACE_FACTS } from './facts/workspace.js';
import type { RunState } from './run-state.js';

const LATER_FACTS = {
  ...RUN_FACTS,
  ...STAGE_FACTS,
  ...ATTEMPT_FACTS,
  ...WORKSPACE_FACTS,
  ...RACE_FACTS,
};

export type FirstFact = FactsOf<typeof FIRST_FACTS, 0>;
export type LaterFact = FactsOf<typeof LATER_FACTS>;
export type RunFact = FirstFact | LaterFact;

/** A line of `journal.jsonl`. */
export type RunEntry = Dated<RunFact>;

const FIRST = new Map(Object.entries(FIRST_FACTS)) as ReadonlyMap<
  string,
  (fact: RunFact, time: string) => RunState
>;
const foldLater = foldBy(LATER_FACTS);

/** The state after one more entry. One that only a later release knows changes nothing. */
export function applyEntry(state: RunState | undefined, entry: RunEntry): RunState {
  const { type, time } = entry;
  if (state) return { ...(foldLater(state, entry) ?? state), updated_at: time };
  const begin = FIRST.get(type);
  if (!begin) throw new Error(`A journal cannot begin with '${type}'`);
  return begin(entry, time);
}

/** `undefined` for no entries. */
export function foldEntries(entries: readonly RunEntry[]): RunState | undefined {
  return entries.reduce<RunState | undefined>(applyEntry, undefined);
}

/** The state as it would be after facts that are not yet recorded. */
export function withFacts(state: RunState, facts: readonly LaterFact[]): RunState {
  return facts.reduce((next, fact) => applyEntry(next, { ...fact, time: state.updated_at }), state);
}
