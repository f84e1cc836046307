import { messageOf, Mutex, plainText, RouterError } from '@cli-router/core/internal';
import type { ActionOutcome } from '@cli-router/report/internal';

/** Results are kept for the tabs that have yet to ask how their actions went. */
const KEPT_RESULTS = 50;

export interface Action {
  /** `null` for an action on the whole backlog. */
  readonly task: string | null;
  /** Such as `Dropping`. */
  readonly doing: string;
  readonly run: () => Promise<ActionOutcome>;
}

export interface ActionProgress extends Pick<Action, 'task' | 'doing'> {
  readonly id: string;
  /** Both are `null` while it is under way. */
  readonly tone: ActionOutcome['tone'] | null;
  readonly text: string | null;
}

/** Runs actions one at a time. A drop or a merge may run the checks, and a page cannot wait for that. */
export class ActionQueue {
  readonly #turns = new Mutex();
  readonly #results = new Map<string, ActionProgress>();

  results(): ActionProgress[] {
    return [...this.#results.values()];
  }

  /** @throws {RouterError} `busy`, if an action on the same task has not ended. */
  start({ task, doing, run }: Action): { id: string; outcome: Promise<ActionOutcome> } {
    const rival = this.results().find((other) => other.task === task && other.text === null);
    if (rival) throw new RouterError('busy', `${rival.doing} is still under way.`);
    const id = crypto.randomUUID();
    const record = (outcome: Pick<ActionProgress, 'tone' | 'text'>): void =>
      void this.#results.set(id, { id, task, doing, ...outcome });
    record({ tone: null, text: null });
    for (const old of this.results()
      .filter(({ text }) => text !== null)
      .slice(0, -KEPT_RESULTS))
      this.#results.delete(old.id);
    const outcome = this.#turns.run(run);
    outcome.then(
      ({ tone, text }) => record({ tone, text: plainText(text) }),
      (error: unknown) => record({ tone: 'bad', text: plainText(messageOf(error)) }),
    );
    return { id, outcome };
  }

  /** Resolves once every action so far has ended. */
  idle(): Promise<void> {
    return this.#turns.run(() => Promise.resolve());
  }
}
