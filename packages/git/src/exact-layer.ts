import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import { editTree, indexEntries, isFile, SUBMODULE, type Entry } from './entries.js';
import { removeFolder, statOf, terminated } from './files.js';
import type { Git } from './git.js';
import type { Known } from './known.js';
import type { PrivateIndex } from './private-index.js';

const ATTRIBUTES = ['filter', 'text', 'eol', 'crlf', 'ident', 'working-tree-encoding'];

/** These give every byte back, and exist to keep the real content out of the repository. */
const LOSSLESS_FILTERS = /^(lfs|annex|git-crypt.*|crypt)$/;

/** The entries of one tree that may not tell all that is on disk. */
export interface Survey {
  readonly converted: readonly Entry[];
  readonly submodules: readonly Entry[];
}

/** Makes the tree that has a checkout's files exactly, where git's own does not. */
export class ExactLayer {
  readonly #checkout: Git;
  readonly #index: PrivateIndex;
  readonly #dir: string;
  readonly #surveys: Known<Survey>;
  #verbatim: Git | undefined;
  #survey: Survey | undefined;

  /** `dir` is scratch space. */
  constructor(checkout: Git, index: PrivateIndex, dir: string, surveys: Known<Survey>) {
    this.#surveys = surveys;
    this.#checkout = checkout;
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
    this.#survey = await this.#surveys.get([tree], () => this.#takeSurvey());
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
    return editTree(this.#index.git, tree, differing);
  }

  async verbatim(): Promise<Git> {
    if (!this.#verbatim || !statOf(this.#dir))
      this.#verbatim = await verbatimGit(this.#index.git, this.#dir);
    return this.#verbatim;
  }

  forget(): void {
    removeFolder(this.#dir);
  }

  async #takeSurvey(): Promise<Survey> {
    const { git, mayHaveSubmodules } = this.#index;
    const [converted, entries] = await Promise.all([
      convertedFiles(git, await usesAutocrlf(this.#checkout)),
      mayHaveSubmodules ? indexEntries(git) : [],
    ]);
    return { converted, submodules: entries.filter((entry) => entry.mode === SUBMODULE) };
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

// Git converts a file on its way in and out: by a filter, or for line endings, `$Id$` or encoding.

/** The files in an index whose bytes git may drop. */
async function convertedFiles(index: Git, autocrlf: boolean): Promise<Entry[]> {
  const plain = `:(exclude,attr:${ATTRIBUTES.map((name) => `!${name}`).join(' ')})`;
  const files = (await indexEntries(index, autocrlf ? [] : ['.', plain])).filter(isFile);
  const lossless = await losslessFiles(
    index,
    files.map((file) => file.path),
  );
  return files.filter((file) => !lossless.has(file.path));
}

export async function losslessFiles(git: Git, files: readonly string[]): Promise<Set<string>> {
  if (files.length === 0) return new Set();
  const args = ['check-attr', '-z', '--stdin', 'filter'];
  // Each file takes three fields: its path, the attribute and its value.
  const fields = await git.list(args, { input: terminated(files) });
  return new Set(files.filter((_, at) => LOSSLESS_FILTERS.test(fields[3 * at + 2] ?? '')));
}

async function usesAutocrlf(git: Git): Promise<boolean> {
  const value = await git.askOnce(['config', '--type=bool-or-str', 'core.autocrlf']);
  return (value ?? 'false') !== 'false';
}

/**
 * Git on the same files and objects that converts nothing. Only `info/attributes` outranks the
 * project's attributes, so it takes a repository of its own, which is made in `dir`.
 */
async function verbatimGit(git: Git, dir: string): Promise<Git> {
  const found = await git.run(['rev-parse', '--show-object-format', '--git-path', 'objects']);
  const [format = '', objects = ''] = found.split('\n');
  await git
    .in(path.dirname(dir))
    .run(['init', '--bare', '--template=', `--object-format=${format}`, dir]);
  const rules = `* ${ATTRIBUTES.map((name) => (name === 'text' ? '-text' : `!${name}`)).join(' ')}\n`;
  storing(dir, () => {
    fs.mkdirSync(path.join(dir, 'info'), { recursive: true });
    fs.writeFileSync(path.join(dir, 'info', 'attributes'), rules);
  });
  const env = { GIT_OBJECT_DIRECTORY: path.resolve(git.cwd, objects) };
  return git.in(git.cwd, dir).with(env, ['core.bare=false', 'core.sparseCheckout=false']);
}
