import { Mutex } from '@cli-router/core/internal';
import {
  areStored,
  mergeSnapshots,
  without,
  type Change,
  type WorkingTree,
} from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import type { RunJournal } from '../records/run-journal.js';
import { listFiles } from '../state/failure.js';
import type { Trees } from './trees.js';

/** Notes the tree before the run. What the user changed while it was stopped is not the run's doing. */
export async function noteStart(
  { journal, host }: Uses<'journal' | 'host'>,
  main: WorkingTree,
  trees: Trees,
): Promise<void> {
  const now = await main.snapshot();
  const { base = now, last = now } = journal.state.trees ?? {};
  const isAfresh = base === last || !(await areStored(main.git, [base, last]));
  const start =
    host.workspace?.base ??
    (isAfresh ? now : await withUsersChange(trees, base, { from: last, to: now }));
  await trees.holder.holdPrivately(start);
  journal.record({ type: 'base_noted', base: start });
}

/** A file in which the user edited the run's own lines, as in a plan, stays as the run found it. */
async function withUsersChange(
  { repository }: Trees,
  base: string,
  change: Change,
): Promise<string> {
  const { git } = repository;
  if (change.from === change.to || !(await repository.canMerge())) return base;
  const whole = await mergeSnapshots(git, change, base);
  if ('tree' in whole) return whole.tree;
  const rest = await mergeSnapshots(git, await without(git, change, whole.clashes), base);
  return 'tree' in rest ? rest.tree : base;
}

/** Leaves what the user does in the checkout out of a live run's change, and so out of `undo`. */
export class UsersChanges {
  readonly #turns = new Mutex();

  constructor(
    private readonly journal: RunJournal,
    private readonly checkout: WorkingTree,
    private readonly trees: Trees,
  ) {}

  async during<Result>(away: () => Promise<Result> | Result): Promise<Result> {
    const ended = this.journal.state.attempts.length;
    const before = await this.checkout.mark();
    const result = await away();
    const { attempts, running, plan_path } = this.journal.state;
    // Only a read-only agent can have been there too, and its own guard says whose change it is.
    const others = [...attempts.slice(ended), ...running.map(({ start }) => start)];
    if (others.some(({ access }) => access !== 'edit')) return result;

    const { change, summary } = await this.checkout.changesSince(before);
    const [plan] = this.trees.pathsOf([plan_path]);
    const files = summary.files.filter((file) => file !== plan);
    // An agent that strayed from its worktree must not go unseen.
    if (files.length > 0) {
      this.journal.warn(
        `files changed in the checkout while no agent worked there, and are taken for yours: ${listFiles(files, 5)}`,
      );
    }
    await this.leaveOut(change);
    return result;
  }

  leaveOut(change: Change): Promise<void> {
    return this.#turns.run(async () => {
      const old = this.journal.state.trees?.base;
      const base = old && (await withUsersChange(this.trees, old, change));
      if (!base || base === old) return;
      await this.trees.holder.holdPrivately(base);
      this.journal.record({ type: 'base_noted', base });
    });
  }
}
