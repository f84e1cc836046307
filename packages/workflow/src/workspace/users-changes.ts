import { Mutex } from '@cli-router/core/internal';
import type { Change, WorkingTree } from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import { listFiles } from '../state/failure.js';
import type { Trees } from './trees.js';
import { withUsersChange } from './whole-change.js';

/** Leaves what the user does in the checkout out of a live run's change, and so out of `undo`. */
export class UsersChanges {
  readonly #journal: Uses<'journal'>['journal'];
  readonly #checkout: WorkingTree;
  readonly #trees: Trees;
  readonly #turns = new Mutex();

  constructor({ journal }: Uses<'journal'>, checkout: WorkingTree, trees: Trees) {
    this.#journal = journal;
    this.#checkout = checkout;
    this.#trees = trees;
  }

  async during<Result>(away: () => Promise<Result> | Result): Promise<Result> {
    const ended = this.#journal.state.attempts.length;
    const before = await this.#checkout.mark();
    const result = await away();
    const { attempts, running, plan_path } = this.#journal.state;
    // Only a read-only agent can have been there too, and its own guard says whose change it is.
    const others = [...attempts.slice(ended), ...running.map(({ start }) => start)];
    if (others.some(({ access }) => access !== 'edit')) return result;

    const { change, summary } = await this.#checkout.changesSince(before);
    const [plan] = this.#trees.pathsOf([plan_path]);
    const files = summary.files.filter((file) => file !== plan);
    // An agent that strayed from its worktree must not go unseen.
    if (files.length > 0) {
      this.#journal.warn(
        `files changed in the checkout while no agent worked there, and are taken for yours: ${listFiles(files, 5)}`,
      );
    }
    await this.leaveOut(change);
    return result;
  }

  leaveOut(change: Change): Promise<void> {
    return this.#turns.run(async () => {
      const old = this.#journal.state.trees?.base;
      const base = old && (await withUsersChange(this.#trees, old, change));
      if (!base || base === old) return;
      await this.#trees.holder.holdPrivately(base);
      this.#journal.record({ type: 'base_noted', base });
    });
  }
}
