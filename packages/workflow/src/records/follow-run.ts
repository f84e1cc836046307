import { followJournal, readJournal } from '@cli-router/store/internal';
import { applyEntry, type RunEntry, type RunFact } from '../state/fold.js';
import type { RunState } from '../state/run-state.js';
import { isLocked } from './lock.js';

/** Every entry of a run so far, and then each new one while a router has it, with the state after it. */
export async function* followRun(
  dir: string,
  signal?: AbortSignal,
): AsyncGenerator<{ entry: RunEntry; state: RunState }> {
  let state: RunState | undefined;
  for await (const entry of followJournal<RunFact>(dir, { isLive: () => isLocked(dir), signal })) {
    state = applyEntry(state, entry);
    yield { entry, state };
  }
}

/** Returns a function that gives the entries since its last call, each with the state after it. */
export function runReader(dir: string): () => { entry: RunEntry; state: RunState }[] {
  let state: RunState | undefined;
  let from = 0;
  return () => {
    const { entries, end } = readJournal<RunFact>(dir, from);
    from = end;
    return entries.map((entry) => ({ entry, state: (state = applyEntry(state, entry)) }));
  };
}
