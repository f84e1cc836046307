import {
  OpenJob,
  type JobListener,
  type Caution,
  type RunFolder,
} from '@cli-router/store/internal';
import { applyEntry, type RunEntry, type RunFact } from '../state/fold.js';
import type { RunState } from '../state/run-state.js';

/** Work that took this long is worth waiting for the disk. */
const COSTLY_SECONDS = 1;

export type JournalListener = JobListener<RunState, RunFact>;

/** A run whose lock we hold, and whose journal we write. */
export class RunJournal extends OpenJob<RunState, RunFact> {
  readonly #folder: RunFolder;
  readonly #redact: (text: string) => string;
  #costly: boolean;

  constructor(folder: RunFolder, state: RunState | undefined, redact: (text: string) => string) {
    super(folder.dir, state);
    this.#folder = folder;
    this.#redact = redact;
    this.#costly = state !== undefined;
  }

  /** @throws {RouterError} if it cannot be written; the state is then as it was. */
  record(fact: RunFact): void {
    this.#folder.restore();
    if (fact.type === 'attempt_ended' && fact.record.duration_seconds >= COSTLY_SECONDS) {
      const { extracted } = fact.record.artifacts;
      this.#costly = true;
      if (extracted !== undefined) this.#folder.flush(extracted);
    }
    this.append(fact, { flush: this.#costly });
  }

  /** Records a warning, unless this router has given it already. With a code it is a caution too. */
  warn(text: string, code?: Caution['code']): void {
    const message = this.#redact(text);
    if (!this.state.warnings.includes(message)) this.record({ type: 'warned', message, code });
  }

  protected fold(state: RunState | undefined, entry: RunEntry): RunState {
    return applyEntry(state, entry);
  }
}
