// The repository that an agent finds in a worktree. It borrows the user's objects and shares nothing
// else, so the agent may commit, stash and branch. Its config and hooks are the agent's, and would
// run the agent's programs, so the router treats it as plain files and never runs git in it.
import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import {
  copyIndex,
  filesUnder,
  namesIn,
  OBJECT_ID,
  occupant,
  removeFolder,
  statOf,
  writeByRename,
} from './files.js';

const ALTERNATES = 'objects/info/alternates';
const SHA1_LENGTH = 40;
const MOST_BYTES = 8 * 2 ** 20;

/** Without these, the agent's git would see another history, or other files, than the user's. */
const COPIED = ['shallow', 'info/exclude', 'info/attributes'];

export interface Position {
  readonly commit: string;
  /** An index of that commit, of which the repository gets a copy. */
  readonly index: string;
}

export class PrivateRepository {
  readonly dir: string;
  readonly #lender: string;

  /** `lender` is the git folder whose objects it borrows. */
  constructor(dir: string, lender: string) {
    this.dir = dir;
    this.#lender = lender;
  }

  /** False once an agent has deleted it, or put something else in its place. */
  get isSound(): boolean {
    return this.#has(ALTERNATES) && this.#has('HEAD');
  }

  /** Replaces whatever is there. `refs` has a line `<id> <name>` for each ref. */
  create(position: Position, refs: string): void {
    removeFolder(this.dir);
    storing(this.dir, () => {
      for (const name of ['objects/info', 'refs/heads', 'info', 'hooks'])
        fs.mkdirSync(path.join(this.dir, name), { recursive: true });
      for (const name of COPIED.filter((file) => fs.existsSync(path.join(this.#lender, file))))
        fs.copyFileSync(path.join(this.#lender, name), path.join(this.dir, name));
    });
    this.#write('config', configFor(this.#lender, position.commit));
    this.#write('packed-refs', refs && `${refs}\n`);
    this.borrowObjects();
    this.moveTo(position);
  }

  /** Points the repository at the lender's objects, which may have moved since. */
  borrowObjects(): void {
    this.#write(ALTERNATES, `${path.join(this.#lender, 'objects')}\n`);
  }

  /** Detaches HEAD at a commit, and leaves the files alone. */
  moveTo({ commit, index }: Position): void {
    copyIndex(index, path.join(this.dir, 'index'));
    this.#write('HEAD', `${commit}\n`);
  }

  /** Shows the agent where one of the lender's branches has moved to. */
  updateBranch(name: string, commit: string): void {
    const ref = `refs/heads/${name}`;
    if (this.#read('HEAD') === `ref: ${ref}`) return;
    const lines = this.#read('packed-refs')?.split('\n') ?? [];
    const at = lines.findIndex((line) => line.endsWith(` ${ref}`));
    if (at >= 0) this.#write('packed-refs', `${lines.with(at, `${commit} ${ref}`).join('\n')}\n`);
  }

  /** Deletes the locks that a killed git left. */
  clearLocks(): void {
    if (!this.isSound) return;
    const refs = this.#has('refs') ? filesUnder(this.dir, 'refs') : [];
    for (const name of [...namesIn(this.dir), ...refs].filter((file) => file.endsWith('.lock')))
      removeFolder(path.join(this.dir, name));
  }

  /** The commit that is checked out; `undefined` if that cannot be told. */
  head(): string | undefined {
    const head = this.#read('HEAD');
    const ref = head?.startsWith('ref: refs/') ? head.slice('ref: '.length) : undefined;
    const id = ref === undefined ? head : (this.#read(ref) ?? this.#packed(ref));
    return id !== undefined && OBJECT_ID.test(id) ? id : undefined;
  }

  /** The commits to which a merge or a pull took HEAD. */
  mergedCommits(): string[] {
    const merges = /^\w+ (\w+) [^\t\n]*\t(?:merge|pull)\b/gm;
    return [...(this.#read('logs/HEAD') ?? '').matchAll(merges)].map(([, id = '']) => id);
  }

  /** Whether `git checkout` or `git switch` took HEAD to this commit from another. */
  hasCheckedOut(commit: string): boolean {
    const move = new RegExp(`^(?!${commit})\\w+ ${commit} [^\\t\\n]*\\tcheckout: `, 'm');
    return move.test(this.#read('logs/HEAD') ?? '');
  }

  /** Whether it has a stash, or a branch that was committed to and then left. */
  hasWorkAside(): boolean {
    if (this.#has('refs/stash')) return true;
    const head = this.head();
    const branches = this.#has('refs/heads') ? filesUnder(this.dir, 'refs/heads') : [];
    const log = this.#read('logs/HEAD') ?? '';
    return branches.some((ref) => {
      const tip = this.#read(ref) ?? '';
      const wasLeft = new RegExp(`^${tip} (?!${tip})\\w+ [^\\t\\n]*\\tcheckout: `, 'm');
      const isOwn = this.#has(`objects/${tip.slice(0, 2)}/${tip.slice(2)}`);
      return tip !== head && isOwn && OBJECT_ID.test(tip) && wasLeft.test(log);
    });
  }

  #packed(ref: string): string | undefined {
    const lines = this.#read('packed-refs')?.split('\n');
    return lines?.find((line) => line.endsWith(` ${ref}`))?.split(' ')[0];
  }

  /** Nothing is looked for through a link, which may lead to any file of the user's. */
  #has(name: string): boolean {
    const isInside = statOf(this.dir)?.isDirectory() === true && !name.split('/').includes('..');
    return (
      isInside && occupant(this.dir, name) === name && !statOf(this.dir, name)?.isSymbolicLink()
    );
  }

  #read(name: string): string | undefined {
    const stats = this.#has(name) ? statOf(this.dir, name) : undefined;
    if (!stats?.isFile() || stats.size > MOST_BYTES) return undefined;
    return fs.readFileSync(path.join(this.dir, name), 'utf8').trimEnd();
  }

  /** The agent's git may be reading the file, and so must never see a part of it. */
  #write(name: string, content: string): void {
    writeByRename(path.join(this.dir, name), content);
  }
}

/** The user's settings are included for their name, filters and remotes. `git config` writes only here. */
function configFor(lender: string, commit: string): string {
  const isSha1 = commit.length === SHA1_LENGTH;
  return [
    '[include]',
    `\tpath = "${path.join(lender, 'config').replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`,
    '[core]',
    `\trepositoryformatversion = ${isSha1 ? 0 : 1}`,
    '\tbare = false',
    '\tlogAllRefUpdates = true',
    '\tsparseCheckout = false',
    '\tfsmonitor = false',
    ...(isSha1 ? [] : ['[extensions]', '\tobjectFormat = sha256']),
    '',
  ].join('\n');
}
