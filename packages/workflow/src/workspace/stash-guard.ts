import { Mutex } from '@cli-router/core/internal';
import {
  areStored,
  lastResetAt,
  restoreStash,
  stashEntries,
  stashTouchedAt,
  type Git,
} from '@cli-router/git/internal';
import type { Uses } from '../context/context.js';
import type { Keyed } from '../state/run-state.js';
import type { Trees } from './trees.js';

/** Worktrees share the user's stash, where an agent can pop what it never pushed. */
export class StashGuard {
  readonly #journal: Uses<'journal'>['journal'];
  readonly #trees: Trees;
  readonly #watched = new Map<string, { since: number; touchedAt: number; git: Git }>();
  readonly #turns = new Mutex();

  constructor({ journal }: Uses<'journal'>, trees: Trees) {
    this.#journal = journal;
    this.#trees = trees;
  }

  /** The keys of the stages that have entered and not left. */
  get watched(): string[] {
    return [...this.#watched.keys()];
  }

  /** A stage begins in the worktree where `git` stands. */
  enter({ key }: Keyed, git: Git): Promise<void> {
    return this.#turns.run(async () => {
      const { repository, holder } = this.#trees;
      if (this.#watched.has(key)) return;
      // What is stashed while a stage is at work may be that stage's.
      const stash = this.#watched.size === 0 ? await stashEntries(repository.git) : [];
      for (const { commit } of stash) await holder.hold(commit);
      if (stash.length > 0) this.#journal.record({ type: 'stash_noted', stash });
      const touchedAt = stashTouchedAt(repository.commonDir);
      this.#watched.set(key, { since: Date.now(), touchedAt, git });
    });
  }

  leave({ key }: Keyed): Promise<void> {
    return this.#turns.run(async () => {
      const watch = this.#watched.get(key);
      if (!watch) return;
      this.#watched.delete(key);
      const isTouched = stashTouchedAt(this.#trees.repository.commonDir) !== watch.touchedAt;
      if (isTouched && (await lastResetAt(watch.git).catch(() => 0)) >= watch.since) {
        this.#journal.warn(
          `stage '${key}' used git stash, which all worktrees share; check that its change is its own`,
        );
      }
      await this.restore(`stage '${key}' ran`);
    });
  }

  /** Puts back those of the user's entries that have gone. */
  async restore(during: string): Promise<void> {
    const { git } = this.#trees.repository;
    const { stash = [] } = this.#journal.state;
    if (stash.length === 0) return;
    const left = new Set((await stashEntries(git)).map((entry) => entry.commit));
    const gone = stash.filter((entry) => !left.has(entry.commit));
    if (
      gone.length > 0 &&
      (await areStored(
        git,
        gone.map((entry) => entry.commit),
      ))
    ) {
      await restoreStash(git, gone);
      this.#journal.warn(
        `entries of your stash were taken while ${during}, and are put back; the run's change may hold their edits`,
      );
    }
    if (this.#watched.size === 0) this.#journal.record({ type: 'stash_noted', stash: [] });
  }
}
