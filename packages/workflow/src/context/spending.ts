import { sumKnown } from '@cli-router/core/internal';
import type { Host } from '../options/host.js';
import type { RunJournal } from '../records/run-journal.js';
import { keyOf, usageOf } from '../state/run-state.js';

/** One process's place in a budget. */
export interface BudgetShare {
  /** The US dollars that nobody has spent yet. It may be less than nothing. */
  readonly left: () => number;
  /** Says what the process has cost so far. */
  readonly report: (dollars: number) => void;
}

/** What a run has cost: the attempts in its journal, and the agents that are still running. */
export class Spending {
  readonly #unrecorded = new Set<{ readonly key: string; dollars: number }>();
  #recorded: number;

  constructor(
    private readonly budget: number | undefined,
    private readonly host: Pick<Host, 'spentElsewhere' | 'onSpending'>,
    journal: RunJournal,
  ) {
    this.#recorded = usageOf(journal.state).cost_usd ?? 0;
    journal.listen((entry) => {
      if (entry.type !== 'attempt_ended') return;
      for (const agent of this.#unrecorded)
        if (agent.key === keyOf(entry.record)) this.#unrecorded.delete(agent);
      this.#recorded = sumKnown([this.#recorded, entry.record.usage.cost_usd]) ?? 0;
      host.onSpending?.(this.#own);
    });
  }

  /** In US dollars, with what other runs have spent of the same budget. */
  get total(): number {
    return sumKnown([this.#own, this.host.spentElsewhere?.()]) ?? 0;
  }

  /** For a process of the stage `key`, until its attempt is recorded. `undefined` with no budget. */
  share(key: string): BudgetShare | undefined {
    const { budget } = this;
    if (budget === undefined || budget >= Number.MAX_SAFE_INTEGER) return undefined;
    const agent = { key, dollars: 0 };
    this.#unrecorded.add(agent);
    return {
      left: () => sumKnown([budget, -this.total]) ?? 0,
      report: (dollars) => {
        if (dollars === agent.dollars) return;
        agent.dollars = dollars;
        this.host.onSpending?.(this.#own);
      },
    };
  }

  get #own(): number {
    return sumKnown([this.#recorded, ...Array.from(this.#unrecorded, (one) => one.dollars)]) ?? 0;
  }
}
