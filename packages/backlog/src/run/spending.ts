import { spending } from '../records/receipt.js';
import type { BacklogState } from '../state/state.js';

/** What a backlog has cost. Its journal has that as of each run's last stop, and this adds the rest. */
export class Spending {
  readonly #state: BacklogState;
  readonly #unrecorded = new Map<string, number>();

  constructor(state: BacklogState) {
    this.#state = state;
  }

  /** In US dollars. */
  get total(): number {
    const recorded = spending(this.#state).cost_usd ?? 0;
    // Rounded, so that 0.1 + 0.7 reaches a budget of 0.8.
    return Number([...this.#unrecorded.values()].reduce((a, b) => a + b, recorded).toFixed(9));
  }

  get isOverBudget(): boolean {
    const budget = this.#state.session?.limits.budget ?? Infinity;
    return budget < Infinity && this.total >= budget;
  }

  /** What every other run has cost. */
  besides(task: string): number {
    const { work, runs = [] } = this.#state.tasks.get(task) ?? {};
    const own = runs.find(({ id, period }) => id === work?.run && period === this.#state.period);
    return this.total - (own?.usage?.cost_usd ?? 0) - (this.#unrecorded.get(work?.run ?? '') ?? 0);
  }

  add(run: string, dollars: number): void {
    this.#unrecorded.set(run, (this.#unrecorded.get(run) ?? 0) + dollars);
  }

  /** The journal now has all that this run has cost. */
  settle(run: string): void {
    this.#unrecorded.delete(run);
  }
}
