import { sumKnown } from '@cli-router/core/internal';
import { budgetSpent, type BacklogState } from '../state/state.js';

/** What a backlog has spent of its budget. Its journal has each run's cost as of that run's last stop. */
export class Spending {
  readonly #state: BacklogState;
  /** By task, all that its run has cost so far. */
  readonly #running = new Map<string, number>();

  constructor(state: BacklogState) {
    this.#state = state;
  }

  /** In US dollars. */
  get total(): number {
    const unrecorded = Array.from(this.#running, ([task, cost]) => cost - this.#recorded(task));
    return sumKnown([budgetSpent(this.#state), ...unrecorded]) ?? 0;
  }

  /** What to add to the whole cost of a task's run, to get the total. */
  besides(task: string): number {
    return this.total - (this.#running.get(task) ?? this.#recorded(task));
  }

  report(task: string, dollars: number): void {
    this.#running.set(task, dollars);
  }

  /** The journal now has all that this task's run has cost. */
  settle(task: string): void {
    this.#running.delete(task);
  }

  #recorded(task: string): number {
    const { work, runs = [] } = this.#state.tasks.get(task) ?? {};
    return runs.find(({ id }) => id === work?.run)?.usage?.cost_usd ?? 0;
  }
}
