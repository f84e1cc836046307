import { sumKnown } from '@cli-router/core/internal';
import type { OpenBacklog } from '../records/open-backlog.js';
import { budgetSpent, costOfRun, currentRun } from '../state/state.js';

/** The part of the budget that a run may spend before the journal hears of it, and so a kill can hide. */
const UNRECORDED_SHARE = 0.01;

/** What a backlog has spent of its budget, with the runs that are under way. */
export class Spending {
  /** By task, all that its run has cost so far. */
  readonly #running = new Map<string, number>();

  constructor(private readonly backlog: Pick<OpenBacklog, 'state' | 'record'>) {}

  /** In US dollars. */
  get total(): number {
    const unrecorded = Array.from(this.#running, ([task, cost]) => cost - this.#recorded(task));
    return sumKnown([budgetSpent(this.backlog.state), ...unrecorded]) ?? 0;
  }

  /** What to add to the whole cost of a task's run, to get the total. */
  besides(task: string): number {
    return this.total - (this.#running.get(task) ?? this.#recorded(task));
  }

  report(task: string, dollars: number): void {
    this.#running.set(task, dollars);
    const { tasks, session } = this.backlog.state;
    const run_id = tasks.get(task)?.work?.run;
    const step = (session?.limits.budget ?? Infinity) * UNRECORDED_SHARE;
    if (run_id !== undefined && dollars - this.#recorded(task) > step)
      this.backlog.record({ type: 'run_spent', task, run_id, dollars });
  }

  /** The journal now has all that this task's run has cost. */
  settle(task: string): void {
    this.#running.delete(task);
  }

  #recorded(task: string): number {
    const record = this.backlog.state.tasks.get(task);
    const run = record && currentRun(record);
    return run ? costOfRun(run) : 0;
  }
}
