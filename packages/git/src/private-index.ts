import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import { onIndex, setEntries, SUBMODULE, type Entry } from './entries.js';
import { copyIndex, foldersOf, occupant, removeFolder, statOf, terminated } from './files.js';
import { GitError, type Git } from './git.js';
import { writeTree } from './snapshot.js';

export interface Visibility {
  /** Files to include even if git ignores them, from the top. */
  readonly always: readonly string[];
  readonly never: readonly string[];
  /** A file that keeps what git ignored at the first snapshot, for a router that takes over. */
  readonly ignoredRecord?: string | undefined;
}

/** What the checkout's own index has, where the router wrote that itself. */
export interface Seed {
  readonly tree: string;
  readonly submodules: readonly Entry[];
}

/** What no tree can hold. It stays among the files outside the index, and so is never deleted. */
const PASSED_OVER = /^error: (.* does not have a commit checked out|invalid path |unable to add )/;
const UNREADABLE = /^error: open\("(.*)"\): Permission denied$/;

/** An index of our own for one checkout, so that the user's is never touched. */
export class PrivateIndex {
  /** Git on this index. */
  readonly git: Git;
  readonly #checkout: Git;
  readonly #file: string;
  readonly #visibility: Visibility;
  /** Entries that git was told not to look at, as in a sparse checkout; `undefined` until seeded. */
  #skipped: string[] | undefined;
  #submodules = new Set<string>();
  /** Whether git has added something other than a file since the submodules were noted. */
  #hasAddedOther = false;
  /** What git ignored at the first snapshot. A folder's name ends in a slash. */
  #ignored: ReadonlySet<string> | undefined;
  /** What was ignored at the first snapshot, and git has since been told not to ignore. */
  readonly #unignored = new Set<string>();
  /** The tree of the index, if that is known. */
  #tree: string | undefined;

  constructor(checkout: Git, file: string, visibility: Visibility) {
    this.git = onIndex(checkout, file);
    this.#checkout = checkout;
    this.#file = file;
    this.#visibility = visibility;
  }

  /** False only if the index is sure to have no submodule or nested repository. */
  get mayHaveSubmodules(): boolean {
    return this.#submodules.size > 0 || this.#hasAddedOther;
  }

  /** Reads in the files as they stand, uncommitted and untracked ones included. Returns their tree. */
  async snapshot(seed?: Seed): Promise<string> {
    const { always, never } = this.#visibility;
    const seeded = statOf(this.#file) && this.#skipped;
    const known = seeded ? this.#tree : seed?.tree;
    // Git tells only once of what it adds, so after a snapshot that fails the next starts afresh.
    this.forget();
    const skipped = seeded ?? (await this.#seed(seed));
    const appeared = new Set(skipped.filter((file) => this.#exists(file)));
    await this.#update('--no-skip-worktree', [...appeared]);
    // `add` would run `git status` inside each, with a config that an agent may have written.
    const nested = [...this.#submodules].filter((name) => this.#exists(`${name}/.git`));
    const [added, ignored] = await Promise.all([
      this.#addAll([...never, ...nested, ...this.#unignored]),
      this.#ignored ? [] : this.files('--others', '--ignored', '--exclude-standard', '--directory'),
    ]);
    this.#ignored ??= new Set([...this.#firstIgnored(ignored), ...innermost(ignored)]);
    await this.#dropUnignored(added, this.#ignored);
    await this.#update('--add', nested);
    const forced = await this.#force(always.filter((file) => this.#exists(file)));
    this.#hasAddedOther ||= `${added}${forced}`.split('\n').some((line) => this.#addsOther(line));
    const isSame = known !== undefined && added === '' && !forced && nested.length === 0;
    const tree = (this.#tree = isSame ? known : await writeTree(this.git));
    this.#skipped = skipped.filter((file) => !appeared.has(file));
    return tree;
  }

  /** Takes note of the submodules and nested repositories that the last snapshot found. */
  noteSubmodules(entries: readonly Entry[]): void {
    this.#submodules = new Set(entries.map((entry) => entry.path));
    this.#hasAddedOther = false;
  }

  /** Puts in what was written to the files, so that it stays even where this checkout ignores it. */
  async put(entries: readonly Entry[]): Promise<void> {
    this.#tree = undefined;
    for (const entry of entries) if (entry.mode === SUBMODULE) this.#submodules.add(entry.path);
    await setEntries(this.git, entries);
  }

  /** Makes the next snapshot start afresh, as it must once git has pruned what this index names. */
  forget(): void {
    this.#skipped = undefined;
  }

  /** Makes the next snapshot note anew which files are ignored. */
  forgetIgnored(): void {
    const { ignoredRecord: file } = this.#visibility;
    this.#ignored = undefined;
    if (file !== undefined) removeFolder(file);
  }

  /** What `ls-files` lists. */
  files(...args: string[]): Promise<string[]> {
    return this.git.list(['ls-files', '-z', ...args]);
  }

  /** What the record says was ignored at the start. If there is none yet, it gets `now`. */
  #firstIgnored(now: readonly string[]): string[] {
    const { ignoredRecord: file } = this.#visibility;
    if (file === undefined) return [];
    return storing(file, () => {
      if (statOf(file)) return innermost(fs.readFileSync(file, 'utf8').split('\0'));
      fs.writeFileSync(file, now.join('\0'), { mode: 0o600 });
      return [];
    });
  }

  /** An ignored file, such as `.env`, is not an agent's work just because it edited a rule, wherever git keeps that. */
  async #dropUnignored(added: string, ignored: ReadonlySet<string>): Promise<void> {
    const files = (added.match(/(?<=^add ').*(?='$)/gm) ?? []).filter(
      (file) =>
        !this.#visibility.always.includes(file) &&
        withFolders(file).some((name) => ignored.has(name)),
    );
    for (const name of files.flatMap(withFolders)) if (ignored.has(name)) this.#unignored.add(name);
    await this.#update('--force-remove', files);
  }

  /** Returns git's list of what it changed. Exit 1 only says that something was left out, so each complaint is read. */
  async #addAll(never: readonly string[]): Promise<string> {
    const excluded = never.map((file) => `:(exclude,literal)${file}`);
    const args = ['add', '--all', '--verbose', '--ignore-errors', '--', '.', ...excluded];
    const result = await this.git.capture(args, { accept: [1] });
    const errors = result.stderr.toString().match(/^error: (?!unable to index file).*/gm) ?? [];
    for (const error of errors.filter((line) => !PASSED_OVER.test(line))) {
      const [, file] = UNREADABLE.exec(error) ?? [];
      // Containers leave files that only root can read; one that was never tracked is nobody's work.
      if (file === undefined || (await this.files('--', `:(literal)${file}`)).length > 0)
        throw new GitError('add', result);
    }
    return result.stdout.toString();
  }

  async #force(files: readonly string[]): Promise<string> {
    if (files.length === 0) return '';
    const args = ['add', '--force', '--verbose', '--pathspec-from-file=-', '--pathspec-file-nul'];
    const input = terminated(files.map((file) => `:(literal)${file}`));
    // A path behind a link or in a submodule cannot be added, and needs no adding.
    return this.git.run(args, { input, accept: [1, 128] });
  }

  /** Whether a line of `git add --verbose` may tell of a nested repository. */
  #addsOther(line: string): boolean {
    if (line === '' || line.startsWith("remove '")) return false;
    const [, file] = /^add '(.*)'$/.exec(line) ?? [];
    return file === undefined || statOf(this.git.cwd, file)?.isDirectory() !== false;
  }

  async #update(flag: string, files: readonly string[]): Promise<void> {
    if (files.length === 0) return;
    await this.git.run(['update-index', flag, '-z', '--stdin'], { input: terminated(files) });
  }

  /** Starting from the real index keeps files that are tracked though ignored, and spares hashing. */
  async #seed(seed: Seed | undefined): Promise<string[]> {
    const real = path.join(await this.#checkout.gitDir(), 'index');
    storing(this.#file, () => {
      fs.mkdirSync(path.dirname(this.#file), { recursive: true });
      for (const file of [this.#file, `${this.#file}.lock`]) fs.rmSync(file, { force: true });
    });
    if (statOf(real)) copyIndex(real, this.#file);
    if (seed) {
      this.noteSubmodules(seed.submodules);
      return [];
    }
    // Each is `<tag> <mode> <id> <stage>`, a tab, and the path.
    const entries = await this.files('-v', '--stage');
    const tagged = (tag: RegExp): string[] =>
      entries
        .filter((entry) => tag.test(entry))
        .map((entry) => entry.slice(entry.indexOf('\t') + 1));
    this.#submodules = new Set(tagged(new RegExp(`^. ${SUBMODULE}`)));
    await this.#update('--no-assume-unchanged', tagged(/^[hs]/));
    return tagged(/^s/i);
  }

  #exists(file: string): boolean {
    return occupant(this.git.cwd, file) === file;
  }
}

/** Git also lists a folder that no rule ignores, if all that it holds is ignored. It then lists that too. */
function innermost(names: readonly string[]): string[] {
  const parents = new Set(names.flatMap((name) => foldersOf(name.replace(/\/$/, ''))));
  return names.filter((name) => !parents.has(name));
}

function withFolders(file: string): string[] {
  return [...foldersOf(file), file];
}
