import { emptyTree, FIXED_IDENTITY } from './commits.js';
import type { Git } from './git.js';
import { submoduleAt, submodulePaths } from './submodules.js';

/** Git drops a reflog's entries by their age, which one from the year 2096 never reaches. */
const NEVER_OLD = { ...FIXED_IDENTITY, GIT_COMMITTER_DATE: '@4000000000 +0000' };

/** Keeps objects from git's garbage collector, by refs under `refs/cli-router/held/<name>/`. */
export class Holder {
  readonly name: string;
  readonly #git: Git;
  #emptyTree: string | undefined;
  readonly #held = new Map<string, Promise<unknown>>();

  /** `name` must be fit for a ref. Holders of one name, in any process, are one holder. */
  constructor(git: Git, name: string) {
    this.name = name;
    this.#git = git.with({}, ['core.logAllRefUpdates=false']);
  }

  /** The same holder in a submodule, whose objects are its own. */
  in(submodule: Git): Holder {
    return new Holder(submodule, this.name);
  }

  hold(id: string): Promise<void> {
    return this.#once(id, () => this.#git.run(['update-ref', this.#folder + id, id]));
  }

  /**
   * Holds an object that may have the user's untracked files. Only the ref's log names it, and the
   * ref itself names an empty tree, so `git push --mirror` sends nothing of it.
   */
  holdPrivately(id: string): Promise<void> {
    return this.#once(id, async () => {
      this.#emptyTree ??= await emptyTree(this.#git);
      const moves = [id, this.#emptyTree].map(
        (to) => `start\nupdate ${this.#folder}${id} ${to}\ncommit\n`,
      );
      const options = { input: moves.join(''), env: NEVER_OLD, runsToEnd: true };
      await this.#git.run(['update-ref', '--create-reflog', '--stdin'], options);
    });
  }

  /** Lets go of everything but the snapshots `kept`. */
  async release(kept: readonly string[] = []): Promise<void> {
    this.#held.clear();
    const refs = await this.#git.run(['for-each-ref', '--format=%(refname)', this.#folder]);
    const orders = refs
      .split('\n')
      .filter((ref) => ref && !kept.includes(ref.slice(this.#folder.length)))
      .map((ref) => `delete ${ref}\n`);
    if (orders.length > 0)
      await this.#git.run(['update-ref', '--stdin'], { input: orders.join('') });
    // A snapshot that is kept may name any that a submodule holds.
    if (kept.length > 0) return;
    // An untracked repository is a submodule to a snapshot, and git lists it with a slash.
    const others = await this.#git.list(['ls-files', '-z', '--others', '--exclude-standard']);
    const nested = others.filter((name) => name.endsWith('/')).map((name) => name.slice(0, -1));
    for (const name of [...(await submodulePaths(this.#git)), ...nested]) {
      const inner = submoduleAt(this.#git, name);
      if (inner) await this.in(inner).release();
    }
  }

  async #once(id: string, hold: () => Promise<unknown>): Promise<void> {
    const holding = this.#held.get(id) ?? hold();
    this.#held.set(id, holding);
    await holding.catch((error: unknown) => {
      this.#held.delete(id);
      throw error;
    });
  }

  /** The extra level keeps `cli-router/<name>` the name of a branch alone. */
  get #folder(): string {
    return `refs/cli-router/held/${this.name}/`;
  }
}

/** Whether git still has all of these objects. */
export async function areStored(git: Git, ids: readonly string[]): Promise<boolean> {
  const found = await git.run(['cat-file', '--batch-check'], { input: `${ids.join('\n')}\n` });
  return !/ missing$/m.test(found);
}
