// A worktree has two git folders. `<dir>/.git` is the agent's private repository. `<dir>.router` is
// the router's: a HEAD and an index that share the user's objects and config, as a linked
// worktree's do, but of which the user's repository has no record.
import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import { changedPaths, without } from './changes.js';
import { isAncestor } from './commits.js';
import { changedEntries, indexEntries, SUBMODULE } from './entries.js';
import { occupant, removeFolder, statOf, unprotect, withScratch, writeByRename } from './files.js';
import type { Git } from './git.js';
import { areStored } from './holder.js';
import { Known } from './known.js';
import { PrivateRepository, type Position } from './private-repository.js';
import { treeOf, type Change } from './snapshot.js';
import type { Foreknown, WorkingTreeOptions } from './snapshotter.js';
import { submoduleAt } from './submodules.js';
import { WorkingTree } from './working-tree.js';

export const ROUTER_SUFFIX = '.router';

/** Marks a worktree that an earlier release made with `git worktree add`. It may be sparse. */
const WAS_LINKED = 'was-linked';
const MOST_OWN_COMMITS = 1000;

/** A file that LFS cannot download stays a pointer, as it is in the user's checkout. */
const UNATTENDED = { GIT_LFS_SKIP_DOWNLOAD_ERRORS: '1', GIT_TERMINAL_PROMPT: '0' };

/** The user's repository, or one of its submodules. */
interface Lender {
  readonly git: Git;
  readonly commonDir: string;
  /** @internal */
  readonly surveys?: Foreknown['surveys'];
}

/** Submodules, each from the top of the worktree. */
export interface Submodules {
  readonly filled: string[];
  /** Those that the user has not checked out, or not at that commit. */
  readonly missing: string[];
}

/** What was done about an agent that left another branch checked out. */
export interface BranchReturn {
  /** The files in which its own edits and that branch's could not be told apart. */
  readonly clashes: readonly string[];
  /** What the agent had made of those files, which are now as the worktree's own commit has them. */
  readonly removed?: Change;
}

/** The files and the git folders of one worktree, or of one submodule in it. */
export class WorktreeFiles {
  readonly dir: string;
  /** The router's git, which reads no setting of the agent's. */
  readonly git: Git;
  readonly agentRepository: PrivateRepository;
  readonly #lender: Lender;
  readonly #gitDir: string;
  readonly #foreknown: Foreknown;

  constructor(
    lender: Lender,
    dir: string,
    { router = dir + ROUTER_SUFFIX, agent = path.join(dir, '.git') } = {},
  ) {
    this.dir = dir;
    this.git = lender.git
      .distrustingNested(path.join(router, 'blank'))
      .in(dir, router)
      .with(UNATTENDED, ['core.sparseCheckout=false', 'core.logAllRefUpdates=false']);
    this.agentRepository = new PrivateRepository(agent, lender.commonDir);
    this.#lender = lender;
    this.#gitDir = router;
    this.#foreknown = { surveys: lender.surveys ?? new Known(1), checkedOut: undefined };
  }

  /** A folder for the router's indexes, which goes with the worktree. */
  get scratch(): string {
    return path.join(this.#gitDir, 'scratch');
  }

  /** The file for `Visibility.ignoredRecord`, which unlike `scratch` is of use after a kill. */
  get ignoredRecord(): string {
    return path.join(this.#gitDir, 'ignored-at-start');
  }

  /** A file for how the ignored files stood before any agent's work, which is of use after a kill too. */
  get ignoredStamps(): string {
    return path.join(this.#gitDir, 'ignored-stamps');
  }

  /** Whether it can be reset. Any other must first be removed. */
  get isReusable(): boolean {
    const hasFiles = statOf(this.dir)?.isDirectory() === true;
    return hasFiles && !!statOf(this.#gitDir, 'index') && !statOf(this.#gitDir, WAS_LINKED);
  }

  /**
   * Makes the files what a fresh clone of a commit has, and a new private repository. Ignored files stay.
   * The caller holds the commit.
   */
  async checkOut(commit: string): Promise<Submodules> {
    const submodules = await this.#checkOut(commit, await this.#lenderRefs());
    this.#foreknown.checkedOut = await treeOf(this.git, commit);
    return submodules;
  }

  /** Its files, to take snapshots of and to change. */
  openTree(options: WorkingTreeOptions): WorkingTree {
    return new WorkingTree(this.git, { ...options, foreknown: this.#foreknown });
  }

  /** Takes the worktree up after a kill, with its files as they are. The project may have moved. */
  async reopen(): Promise<void> {
    this.#foreknown.checkedOut = undefined;
    storing(this.dir, () => unprotect(this.dir));
    if (statOf(this.#gitDir, 'index')) this.#link();
    else await this.#adoptLinked();
    await this.mend();
  }

  /** Gives the next agent a working git and a folder to write in, whatever the last one did to them. */
  async mend(): Promise<void> {
    if (((statOf(this.dir)?.mode ?? 0) & 0o200) === 0) storing(this.dir, () => unprotect(this.dir));
    if (this.agentRepository.isSound) {
      this.agentRepository.borrowObjects();
      this.agentRepository.clearLocks();
    } else {
      this.agentRepository.create(this.#position(), await this.#lenderRefs());
    }
  }

  /** Moves both HEADs to a commit that the router has made of the files. */
  async advance(commit: string): Promise<void> {
    await this.#setHead(commit);
    await this.git.run(['read-tree', '--reset', commit]);
    await this.mend();
    this.agentRepository.moveTo(this.#position());
  }

  /**
   * If the agent has checked out another of the user's commits, takes that difference out of the
   * files and keeps the agent's own edits. `undefined` if it has not.
   */
  async returnToOwnCommit(): Promise<BranchReturn | undefined> {
    const head = this.agentRepository.head();
    if (head === undefined) return undefined;
    const position = this.#position();
    const other = head === position.commit ? undefined : await this.#borrowedAncestor(head);
    if (other === undefined || other === position.commit) return undefined;
    if (this.agentRepository.mergedCommits().includes(other)) return undefined;

    const returned = await withScratch(async (scratch): Promise<BranchReturn> => {
      const tree = new WorkingTree(this.git, { scratch });
      const change = { from: other, to: position.commit };
      const found = await tree.apply(change);
      const rest = found.length > 0 ? await tree.apply(await without(this.git, change, found)) : [];
      // After `git reset --soft`, the files never left our commit, and all their edits are the agent's.
      const isRewind =
        rest.length === 0 &&
        !this.agentRepository.hasCheckedOut(other) &&
        (await isAncestor(this.git, other, position.commit));
      const clashes = isRewind ? [] : [...new Set([...found, ...rest])];
      if (clashes.length === 0) return { clashes };
      const mixed = await tree.snapshot();
      await tree.restoreFiles(position.commit, [
        ...found,
        ...(rest.length > 0 ? await changedPaths(this.git, change) : []),
      ]);
      return { clashes, removed: { from: await tree.snapshot(), to: mixed } };
    });
    this.agentRepository.moveTo(position);
    return returned;
  }

  /** Deletes the worktree with all that is in it, be it write-protected or already gone. */
  delete(): void {
    removeFolder(this.dir);
    removeFolder(this.#gitDir);
  }

  async #checkOut(commit: string, refs: string): Promise<Submodules> {
    const last = statOf(this.#gitDir, 'index') && this.#position().commit;
    storing(this.dir, () => {
      fs.mkdirSync(this.dir, { recursive: true });
      unprotect(this.dir);
    });
    removeFolder(path.join(this.dir, '.git'));
    await this.#setHead(commit);
    const write = ['read-tree', '--reset', '-u', '--no-recurse-submodules', commit];
    await this.git.run(write);
    await this.git.run(['clean', '--quiet', '-ffd']);
    // Git does not write a file again only because its line endings or its filter have changed.
    const changed = last ? await changedEntries(this.git, { from: last, to: commit }) : [];
    if (changed.some((entry) => path.posix.basename(entry.path) === '.gitattributes')) {
      removeFolder(path.join(this.#gitDir, 'index'));
      await this.git.run(write);
    }
    this.agentRepository.create(this.#position(), refs);
    return this.#fillSubmodules();
  }

  async #fillSubmodules(): Promise<Submodules> {
    const found: Submodules = { filled: [], missing: [] };
    const entries = statOf(this.dir, '.gitmodules') ? await indexEntries(this.git) : [];
    for (const { path: name, id } of entries.filter(({ mode }) => mode === SUBMODULE)) {
      if (occupant(this.dir, name) !== name || !statOf(this.dir, name)?.isDirectory()) continue;
      const dir = path.join(this.dir, name);
      const folder = path.join('modules', encodeURIComponent(name));
      const router = path.join(this.#gitDir, folder);
      const lender = await this.#lenderOf(name, id);
      if (!lender) {
        for (const stale of [dir, router]) removeFolder(stale);
        storing(dir, () => fs.mkdirSync(dir));
        found.missing.push(name);
        continue;
      }
      const agent = path.join(this.agentRepository.dir, folder);
      // Only commits that no remote has are later taken for the agent's.
      const refs = `${id} refs/remotes/checkout/HEAD`;
      const inner = await new WorktreeFiles(lender, dir, { router, agent }).#checkOut(id, refs);
      const link = `gitdir: ${path.relative(dir, agent)}\n`;
      storing(dir, () => fs.writeFileSync(path.join(dir, '.git'), link, { flag: 'wx' }));
      found.filled.push(name, ...inner.filled.map((nested) => `${name}/${nested}`));
      found.missing.push(...inner.missing.map((nested) => `${name}/${nested}`));
    }
    return found;
  }

  /** The user's own copy of a submodule, if it has the commit. Nothing is fetched. */
  async #lenderOf(name: string, commit: string): Promise<Lender | undefined> {
    const git = submoduleAt(this.#lender.git, name);
    const commonDir = await git?.ask(['rev-parse', '--git-common-dir']);
    if (!git || commonDir === undefined || !(await areStored(git, [commit]))) return undefined;
    return { git, commonDir: path.resolve(git.cwd, commonDir) };
  }

  /** Takes over a worktree that an earlier release made with `git worktree add`. */
  async #adoptLinked(): Promise<void> {
    const { git } = this.#lender;
    const link = path.join(this.dir, '.git');
    const isLinked = statOf(link)?.isFile() === true;
    if (isLinked) await git.ask(['worktree', 'repair', this.dir]);
    const old = isLinked ? await git.ask(['rev-parse', '--resolve-git-dir', link]) : undefined;
    const head = await git.in(git.cwd, old).run(['rev-parse', '--verify', 'HEAD']);
    await this.#setHead(head);
    storing(this.#gitDir, () => fs.writeFileSync(path.join(this.#gitDir, WAS_LINKED), ''));
    // Only its index knows which files a sparse checkout left out.
    const index = old !== undefined && statOf(old, 'index') && path.join(old, 'index');
    const own = path.join(this.#gitDir, 'index');
    if (index) storing(own, () => fs.cpSync(index, own, { preserveTimestamps: true }));
    else await this.git.run(['read-tree', head]);
  }

  /** The newest commit under the agent's own that the user's repository has. */
  async #borrowedAncestor(head: string): Promise<string | undefined> {
    const objects = JSON.stringify(path.join(this.agentRepository.dir, 'objects'));
    const history = await this.git
      .with({ GIT_ALTERNATE_OBJECT_DIRECTORIES: objects }, ['core.commitGraph=false'])
      .ask(['rev-list', '--first-parent', `--max-count=${MOST_OWN_COMMITS}`, head, '--']);
    if (history === undefined) return undefined;
    const found = await this.git.run(['cat-file', '--batch-check'], { input: `${history}\n` });
    return /^(\w+) commit /m.exec(found)?.[1];
  }

  #lenderRefs(): Promise<string> {
    const kinds = ['refs/heads', 'refs/remotes', 'refs/tags'];
    return this.#lender.git.run(['for-each-ref', '--format=%(objectname) %(refname)', ...kinds]);
  }

  #position(): Position {
    const head = path.join(this.#gitDir, 'HEAD');
    const commit = storing(head, () => fs.readFileSync(head, 'utf8')).trimEnd();
    return { commit, index: path.join(this.#gitDir, 'index') };
  }

  async #setHead(commit: string): Promise<void> {
    this.#foreknown.checkedOut = undefined;
    this.#link();
    const head = path.join(this.#gitDir, 'HEAD');
    writeByRename(head, `${commit}\n`);
    if (!statOf(this.#lender.commonDir, 'reftable')) return;
    // With reftable, git wants the file to be there, and keeps HEAD in a table.
    storing(head, () => fs.mkdirSync(path.join(this.#gitDir, 'reftable'), { recursive: true }));
    await this.git.run(['update-ref', '--no-deref', 'HEAD', commit]);
  }

  #link(): void {
    storing(this.#gitDir, () => {
      for (const name of ['objects', 'refs'])
        fs.mkdirSync(path.join(this.#gitDir, 'blank', name), { recursive: true });
      fs.rmSync(path.join(this.#gitDir, 'index.lock'), { force: true });
    });
    // Another stage's git may be reading it, and dies if it finds the file empty.
    writeByRename(path.join(this.#gitDir, 'commondir'), `${this.#lender.commonDir}\n`);
  }
}
