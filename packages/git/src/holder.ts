import { emptyTree, FIXED_IDENTITY, updateRefs } from './commits.js';
import type { Git } from './git.js';
import { submoduleAt, submodulePaths } from './submodules.js';

/** Git drops a reflog's entries by their age, which one from the year 2096 never reaches. */
const NEVER_OLD = { ...FIXED_IDENTITY, GIT_COMMITTER_DATE: '@4000000000 +0000' };

/** A ref of this name says that submodules hold something too, since finding those takes a walk of the checkout. */
const NESTED = 'nested';

/** Keeps objects from git's garbage collector, by refs under `refs/cli-router/held/<name>/`. */
export class Holder {
  readonly name: string;
  readonly #git: Git;
  #outer: Holder | undefined;
  readonly #held = new Map<string, Promise<unknown>>();

  /** `name` must be fit for a ref. Holders of one name, in any process, are one holder. */
  constructor(git: Git, name: string) {
    this.name = name;
    this.#git = git.with({}, ['core.logAllRefUpdates=false']);
  }

  /** The same holder in a submodule, whose objects are its own. */
  in(submodule: Git): Holder {
    const inner = new Holder(submodule, this.name);
    inner.#outer = this;
    return inner;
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
      const moves = [id, await emptyTree(this.#git)].map(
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
    const held = refs.split('\n').filter(Boolean);
    // A snapshot that is kept may name any that a submodule holds.
    const staying = (kept.length > 0 ? [...kept, NESTED] : []).map((id) => this.#folder + id);
    const going = held.filter((ref) => !staying.includes(ref));
    if (going.includes(this.#folder + NESTED)) await this.#releaseNested();
    await updateRefs(
      this.#git,
      going.map((ref) => `delete ${ref}\n`),
    );
  }

  async #releaseNested(): Promise<void> {
    // An untracked repository is a submodule to a snapshot, and git lists it with a slash.
    const others = await this.#git.list(['ls-files', '-z', '--others', '--exclude-standard']);
    const nested = others.filter((name) => name.endsWith('/')).map((name) => name.slice(0, -1));
    for (const name of [...(await submodulePaths(this.#git)), ...nested]) {
      const inner = submoduleAt(this.#git, name);
      if (inner) await this.in(inner).release();
    }
  }

  #noteNested(): Promise<void> {
    return this.#once(NESTED, async () =>
      this.#git.run(['update-ref', this.#folder + NESTED, await emptyTree(this.#git)]),
    );
  }

  async #once(id: string, hold: () => Promise<unknown>): Promise<void> {
    if (this.#outer) await this.#outer.#noteNested();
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
