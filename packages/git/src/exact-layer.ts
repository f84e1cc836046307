import { convertedFiles, usesAutocrlf, verbatimGit } from './conversions.js';
import { editTree, indexEntries, isFile, SUBMODULE, type Entry } from './entries.js';
import { removeFolder, statOf } from './files.js';
import type { Git } from './git.js';
import { terminated } from './names.js';

/** The entries of one tree that may not tell all that is on disk. */
interface Survey {
  readonly tree: string;
  readonly converted: readonly Entry[];
  readonly submodules: readonly Entry[];
}

/** Makes the tree that has a checkout's files exactly, where git's own does not. */
export class ExactLayer {
  readonly #index: Git;
  readonly #dir: string;
  #autocrlf: boolean | undefined;
  #verbatim: Git | undefined;
  #survey: Survey | undefined;

  /** `index` is git on the private index, and `dir` is scratch space. */
  constructor(index: Git, dir: string) {
    this.#index = index;
    this.#dir = dir;
  }

  /** As of the last snapshot. */
  get submodules(): readonly Entry[] {
    return this.#survey?.submodules ?? [];
  }

  /**
   * `tree` is what the index has now. `undefined` if that is all there is to know.
   * @param stateOf The commit that has a submodule's files; `undefined` if it is not checked out.
   */
  async snapshot(
    tree: string,
    stateOf: (submodule: Entry) => Promise<string | undefined>,
  ): Promise<string | undefined> {
    if (this.#survey?.tree !== tree) this.#survey = await this.#takeSurvey(tree);
    const { converted, submodules } = this.#survey;
    const ids = await this.#hash(converted);
    for (const submodule of submodules) {
      const id = await stateOf(submodule);
      if (id !== undefined) ids.set(submodule.path, id);
    }
    if (ids.size === 0) return undefined;
    const differing = [...converted, ...submodules].flatMap((entry) => {
      const id = ids.get(entry.path) ?? entry.id;
      return id === entry.id ? [] : { ...entry, id };
    });
    return editTree(this.#index, tree, differing);
  }

  async verbatim(): Promise<Git> {
    if (!this.#verbatim || !statOf(this.#dir))
      this.#verbatim = await verbatimGit(this.#index, this.#dir);
    return this.#verbatim;
  }

  forget(): void {
    removeFolder(this.#dir);
  }

  async #takeSurvey(tree: string): Promise<Survey> {
    this.#autocrlf ??= await usesAutocrlf(this.#index);
    const [entries, names] = await Promise.all([
      indexEntries(this.#index),
      convertedFiles(this.#index, this.#autocrlf).then((files) => new Set(files)),
    ]);
    return {
      tree,
      converted: entries.filter((entry) => isFile(entry) && names.has(entry.path)),
      submodules: entries.filter((entry) => entry.mode === SUBMODULE),
    };
  }

  /** An index of their own spares hashing the files that have not changed. */
  async #hash(files: readonly Entry[]): Promise<Map<string, string>> {
    if (files.length === 0) return new Map();
    const git = await this.verbatim();
    const input = terminated(files.map((entry) => entry.path));
    await git.run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
    return new Map((await indexEntries(git)).map((entry) => [entry.path, entry.id]));
  }
}
