import type { GraphNode } from '@cli-router/core/internal';
import type { AttemptRecord } from '@cli-router/store/internal';

/** An entry whose checks have passed. */
export interface Finalist {
  readonly node: GraphNode;
  readonly attempt: AttemptRecord;
  /** The lines and files of its change; 0 if it changed nothing. */
  readonly size: number;
  /** The artifact that holds that change. */
  readonly diff: string | undefined;
  /** Its work would have to wait for the user, so any other entry's is preferred. */
  readonly isHeld: boolean;
}

interface Rules {
  readonly entries: number;
  /** The first finalist that changed something wins, and nobody is waited for. */
  readonly firstWins: boolean;
  /** Chooses among several; `undefined` if the run is being cancelled. */
  readonly choose: (finalists: readonly Finalist[]) => Promise<Finalist | undefined>;
}

/** Hears how each entry of one race ends, and says when one has won. */
export class Referee {
  /** Aborts once there is a winner. */
  readonly over = new AbortController();
  readonly #rules: Rules;
  readonly #finalists: Finalist[] = [];
  readonly #heard = new Set<GraphNode>();
  readonly #winner: Promise<Finalist | undefined>;
  #decide: (() => void) | undefined;

  constructor(rules: Rules) {
    this.#rules = rules;
    this.#winner = new Promise<void>((resolve) => (this.#decide = resolve)).then(() =>
      this.#pick(),
    );
  }

  /** Resolves to the winner, once that is known. */
  pass(finalist: Finalist): Promise<Finalist | undefined> {
    this.#finalists.push(finalist);
    if (this.#rules.firstWins && finalist.size > 0 && !finalist.isHeld) this.#decide?.();
    this.retire(finalist.node);
    return this.#winner;
  }

  /** Notes that an entry will do no more. */
  retire(node: GraphNode): void {
    this.#heard.add(node);
    if (this.#heard.size === this.#rules.entries) this.#decide?.();
  }

  async #pick(): Promise<Finalist | undefined> {
    // Checks that were green before also pass on no work at all.
    const changed = this.#finalists.filter(({ size }) => size > 0);
    const sound = changed.filter(({ isHeld }) => !isHeld);
    const workers = sound.length > 0 ? sound : changed;
    const [first = this.#finalists[0]] = workers;
    const winner =
      workers.length > 1 && !this.#rules.firstWins ? await this.#rules.choose(workers) : first;
    if (winner) this.over.abort();
    return winner;
  }
}

export function smallest(finalists: readonly Finalist[]): Finalist | undefined {
  return finalists.toSorted((one, other) => one.size - other.size)[0];
}
