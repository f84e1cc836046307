import { mergeChange, treeOf, type Change, type Git } from '@cli-router/git/internal';

/** The changes that wait to land, in their order, and what the branch will have if they all do. */
export class LandingLine {
  /** Each has the tree that it was last put on, and what came of that. */
  readonly #waiting = new Map<
    Change,
    { readonly onto: string; readonly tree: string } | undefined
  >();

  constructor(private readonly git: Git) {}

  /** Returns the tree that the change is expected to land as; `undefined` if it is first, or will not fit. */
  async join(change: Change, tip: string): Promise<string | undefined> {
    const ahead = [...this.#waiting.keys()];
    this.#waiting.set(change, undefined);
    if (ahead.length === 0) return undefined;
    let onto = await treeOf(this.git, tip);
    for (const other of ahead) onto = await this.#put(other, onto);
    const tree = await this.#put(change, onto);
    return tree === onto ? undefined : tree;
  }

  leave(change: Change): void {
    this.#waiting.delete(change);
  }

  async #put(change: Change, onto: string): Promise<string> {
    const known = this.#waiting.get(change);
    if (known?.onto === onto) return known.tree;
    const merged = await mergeChange(this.git, change, onto);
    const tree = 'tree' in merged ? merged.tree : onto;
    if (this.#waiting.has(change)) this.#waiting.set(change, { onto, tree });
    return tree;
  }
}
