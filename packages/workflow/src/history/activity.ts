import { readJournal } from '@cli-router/store/internal';
import { foldEntries, type RunEntry, type RunFact } from '../state/fold.js';
import { keyOf, type RunState } from '../state/run-state.js';

/** What only a run's journal knows. */
export interface RunActivity {
  /** The attempts of whose end nothing is known. */
  readonly running: RunState['running'];
  readonly waits: readonly {
    readonly tool: string;
    readonly from: string;
    readonly until: string;
  }[];
}

/** Empty for a run that has no journal, or a damaged one. */
export function readActivity(dir: string, { live }: { readonly live: boolean }): RunActivity {
  try {
    const { entries } = readJournal<RunFact>(dir);
    const state = entries.at(-1)?.type === 'run_stopped' ? undefined : foldEntries(entries);
    return { running: state?.running ?? [], waits: waitsIn(entries, live) };
  } catch {
    return { running: [], waits: [] };
  }
}

function waitsIn(entries: readonly RunEntry[], live: boolean): RunActivity['waits'] {
  return entries.flatMap((entry, index) => {
    if (entry.type !== 'wait_started') return [];
    const next = entries.slice(index + 1).find((later) => endsWait(later, entry.key));
    // Nobody saw a killed router go, so its wait counts for nothing.
    const killed = next ? next.type === 'run_resumed' : !live;
    const ends = [entry.until, next?.time ?? entry.until];
    const until = ends.reduce((a, b) => (Date.parse(a) < Date.parse(b) ? a : b));
    return killed ? [] : [{ tool: entry.tool, from: entry.time, until }];
  });
}

function endsWait(entry: RunEntry, key: string): boolean {
  if (entry.type === 'attempt_started') return keyOf(entry.start) === key;
  if (entry.type === 'wait_started') return entry.key === key;
  return entry.type === 'run_stopped' || entry.type === 'run_resumed';
}
