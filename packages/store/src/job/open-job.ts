import { Journal, type Dated, type Fact } from './journal.js';

/** Hears of each entry once it is on disk and in the state. It must not throw. */
export type JobListener<State, Body extends Fact> = (entry: Dated<Body>, state: State) => void;

/** The one way to change a run or a backlog: append a fact, and fold it into the state. */
export abstract class OpenJob<State, Body extends Fact> {
  readonly #journal: Journal<Body>;
  readonly #listeners: JobListener<State, Body>[] = [];
  #state: State | undefined;

  /** `state` is the fold of what the journal already holds. The caller holds the folder's lock. */
  constructor(dir: string, state: State | undefined) {
    this.#journal = new Journal(dir);
    this.#state = state;
  }

  get state(): State {
    if (!this.#state) throw new Error('The job has recorded nothing yet');
    return this.#state;
  }

  listen(listener: JobListener<State, Body>): void {
    this.#listeners.push(listener);
  }

  close(): void {
    this.#journal.close();
  }

  protected abstract fold(state: State | undefined, entry: Dated<Body>): State;

  /** @throws {RouterError} if the fact cannot be written; the state is then as it was. */
  protected append(fact: Body, options: { readonly flush: boolean }): void {
    const entry = this.#journal.append(fact, options);
    const state = (this.#state = this.fold(this.#state, entry));
    for (const listener of this.#listeners) listener(entry, state);
  }
}
