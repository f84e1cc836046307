import { Journal, type RunFolder } from '@cli-router/store/internal';
import { applyEntry, type RunEntry, type RunFact } from '../state/fold.js';
import type { RunState } from '../state/run-state.js';

/** Work that took this long is worth waiting for the disk. */
const COSTLY_SECONDS = 1;

/** Hears of each entry once it is on disk and in the state. It must not throw. */
export type JournalListener = (entry: RunEntry, state: RunState) => void;

/** The one way to change a run: append a fact, and fold it into the state. */
export class RunJournal {
  readonly #folder: RunFolder;
  readonly #file: Journal<RunFact>;
  readonly #redact: (text: string) => string;
  readonly #listeners: JournalListener[] = [];
  #state: RunState | undefined;
  #costly: boolean;

  /** `state` is the fold of what the folder's journal already holds. */
  constructor(folder: RunFolder, state: RunState | undefined, redact: (text: string) => string) {
    this.#folder = folder;
    this.#file = new Journal(folder.dir);
    this.#redact = redact;
    this.#state = state;
    this.#costly = state !== undefined;
  }

  get state(): RunState {
    if (!this.#state) throw new Error(`Run ${this.#folder.id} has not started`);
    return this.#state;
  }

  listen(listener: JournalListener): void {
    this.#listeners.push(listener);
  }

  /** @throws {RouterError} if it cannot be written; the state is then as it was. */
  record(fact: RunFact): void {
    this.#folder.restore();
    if (fact.type === 'attempt_ended' && fact.record.duration_seconds >= COSTLY_SECONDS) {
      const { extracted } = fact.record.artifacts;
      this.#costly = true;
      if (extracted !== undefined) this.#folder.flush(extracted);
    }
    const entry = this.#file.append(fact, { flush: this.#costly });
    const state = (this.#state = applyEntry(this.#state, entry));
    for (const listener of this.#listeners) listener(entry, state);
  }

  /** Records a warning, unless this router has given it already. */
  warn(text: string): void {
    const message = this.#redact(text);
    if (!this.state.warnings.includes(message)) this.record({ type: 'warned', message });
  }

  close(): void {
    this.#file.close();
  }
}
