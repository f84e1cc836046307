import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/store';
import type { Git, GitOptions } from './git.js';

export interface Visibility {
  /** Files to include even if git ignores them, from the top. */
  readonly always: readonly string[];
  readonly never: readonly string[];
}

/** An index of our own for one checkout, so that the user's is never touched. */
export class PrivateIndex {
  readonly #git: Git;
  readonly #file: string;
  readonly #visibility: Visibility;
  /** Entries that git was told not to look at, as in a sparse checkout; `undefined` until seeded. */
  #skipped: string[] | undefined;

  constructor(git: Git, file: string, visibility: Visibility) {
    this.#git = git;
    this.#file = file;
    this.#visibility = visibility;
  }

  /** Reads in the files as they stand, uncommitted and untracked ones included. Returns their tree. */
  async snapshot(): Promise<string> {
    const { always, never } = this.#visibility;
    // The likes of `git clean -fdx` take the index with them.
    if (!fs.existsSync(this.#file)) this.#skipped = undefined;
    fs.mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
    const skipped = (this.#skipped ??= await this.#seed());
    this.#skipped = skipped.filter((file) => !this.#exists(file));
    if (this.#skipped.length < skipped.length) {
      await this.update(
        '--no-skip-worktree',
        skipped.filter((file) => this.#exists(file)),
      );
    }
    const excluded = never.map((file) => `:(exclude,literal)${file}`);
    // Exit 1 means that something was passed over, such as a nested repository with no commit.
    await this.run(['add', '--all', '--ignore-errors', '--', '.', ...excluded], {
      accept: [1],
    });
    const forced = always.filter((file) => this.#exists(file)).map((file) => `:(literal)${file}`);
    // A path behind a link cannot be added, and needs no adding.
    if (forced.length > 0)
      await this.run(['add', '--force', '--', ...forced], { accept: [1, 128] });
    return this.run(['write-tree']);
  }

  /** Gives `update-index` one flag for these files. */
  async update(flag: string, files: readonly string[]): Promise<void> {
    if (files.length === 0) return;
    const input = files.map((file) => `${file}\0`).join('');
    await this.run(['update-index', flag, '-z', '--stdin'], { input });
  }

  run(args: readonly string[], options?: GitOptions): Promise<string> {
    return this.#git.run(args, { ...options, ...this.#options });
  }

  /** What `ls-files` lists. */
  files(...args: string[]): Promise<string[]> {
    return this.#git.list(['ls-files', '-z', ...args], this.#options);
  }

  get #options(): GitOptions {
    // An agent's work counts even where it lies outside a sparse checkout.
    return { env: { GIT_INDEX_FILE: this.#file }, settings: ['core.sparseCheckout=false'] };
  }

  /** Starting from the real index keeps files that are tracked though ignored, and spares hashing. */
  async #seed(): Promise<string[]> {
    const index = await this.#git.run(['rev-parse', '--git-path', 'index']);
    const real = path.resolve(this.#git.cwd, index);
    storing(this.#file, () => {
      const stats = fs.statSync(real, { throwIfNoEntry: false });
      if (!stats) return;
      fs.copyFileSync(real, this.#file);
      // Git trusts an entry only if it is older than its index, so the copy must not look newer.
      fs.utimesSync(this.#file, stats.atime, Math.floor(stats.mtimeMs / 1000));
    });
    const entries = await this.files('-v');
    const tagged = (tag: RegExp): string[] =>
      entries.filter((entry) => tag.test(entry)).map((entry) => entry.slice(2));
    await this.update('--no-assume-unchanged', tagged(/^[hs]/));
    return tagged(/^s/i);
  }

  #exists(file: string): boolean {
    return fs.existsSync(path.join(this.#git.cwd, file));
  }
}
