import path from 'node:path';
import { displayPath, RouterError } from '@cli-router/core/internal';
import { statOf, treeOf, type WorkingTree, type WorktreeStart } from '@cli-router/git/internal';
import { listFiles } from '../state/failure.js';
import type { WorkspaceContext } from './context.js';
import { makeWorktreeFolder, removeWorktreeFolder, worktreesOfRun } from './folders.js';
import { setUpWorktree } from './set-up.js';
import type { Trees } from './trees.js';
import { findUnsavedFiles, moveFiles, noteSetupFiles, type SetupFiles } from './unsaved-files.js';
import { worktreeAt, type Workspace } from './workspace.js';

/** Makes, finds and removes the worktrees of one run. */
export class Worktrees {
  readonly trees: Trees;
  readonly #run: WorkspaceContext;
  readonly #setupFiles = new Map<WorkingTree, SetupFiles>();

  constructor(run: WorkspaceContext, trees: Trees) {
    this.#run = run;
    this.trees = trees;
  }

  /** The folders of those that exist. */
  list(): string[] {
    return worktreesOfRun(this.#run.folder.dir, this.#run.journal.state.git);
  }

  find(name: string): string | undefined {
    return this.list().find((dir) => path.basename(dir) === name);
  }

  workspaceOf(tree: WorkingTree): Workspace {
    return worktreeAt(this.#run, this.trees.repository, tree.git.cwd, tree);
  }

  async reopen(dir: string): Promise<WorkingTree> {
    return this.trees.attach(await this.trees.repository.reopenWorktree(dir));
  }

  /** `snapshot` has what the commit cannot: the bytes that git's filters dropped. */
  async build(name: string, at: WorktreeStart, snapshot?: string): Promise<WorkingTree> {
    const { repository } = this.trees;
    const dir = path.join(this.#folder(), name);
    try {
      const tree = this.trees.attach(await repository.addWorktree(dir, at));
      if (snapshot !== undefined && snapshot !== (await treeOf(tree.git, 'HEAD')))
        await tree.restore(snapshot);
      await this.#setUp(name, tree);
      return tree;
    } catch (error) {
      // No agent has been in it. If it cannot go now, the next resume removes it.
      await repository.removeWorktree(dir).catch(() => undefined);
      if ('branch' in at) this.close();
      throw error;
    }
  }

  /** Moves out what the last snapshot could not hold. Only then may the journal call the work saved. */
  async saveUntracked(tree: WorkingTree): Promise<void> {
    const { folder, journal, host } = this.#run;
    const { repository } = this.trees;
    const top = tree.git.cwd;
    const unsavedFiles = await findUnsavedFiles(tree, this.#setupFiles.get(tree));
    for (const { submodule, commit, repository: home } of await repository.keepSubmoduleCommits(
      tree.git,
    )) {
      journal.warn(
        `the commit ${commit} was made in the submodule ${submodule}, and is kept in ${displayPath(home, host.cwd)}`,
      );
    }
    if (unsavedFiles.length > 0) {
      const keptIn = folder.path(folder.nameBeside(path.basename(top), '.ignored'));
      folder.restore();
      moveFiles(unsavedFiles, top, keptIn);
      journal.warn(
        `files that git does not track were left in a worktree, and are kept in ${displayPath(keptIn, host.cwd)}: ${listFiles(unsavedFiles, 5)}`,
      );
    }
  }

  remove({ git }: WorkingTree): Promise<void> {
    return this.trees.repository.removeWorktree(git.cwd);
  }

  /** Has git forget a worktree whose folder is gone. */
  async forget(name: string): Promise<void> {
    const { folder, journal } = this.#run;
    for (const parent of [folder.dir, journal.state.git?.worktree_dir]) {
      if (parent !== undefined) await this.trees.repository.removeWorktree(path.join(parent, name));
    }
  }

  close(): void {
    const dir = this.#run.journal.state.git?.worktree_dir;
    if (dir !== undefined) removeWorktreeFolder(dir);
  }

  #folder(): string {
    const { journal, host } = this.#run;
    const known = journal.state.git?.worktree_dir;
    if (known !== undefined && statOf(known)) return known;
    const dir = makeWorktreeFolder(this.trees.repository, host, this.trees.holder.name);
    if (dir !== known) journal.record({ type: 'git_noted', git: { worktree_dir: dir } });
    return dir;
  }

  async #setUp(name: string, tree: WorkingTree): Promise<void> {
    const { folder, host, signal, supervisor, secrets } = this.#run;
    const { repository, included } = this.trees;
    const hasCommand = host.config.defaults.worktreeSetup !== undefined;
    const log = folder.nameBeside(name, '.setup.log');
    const request = {
      repository,
      host,
      supervisor,
      secrets,
      signal,
      included,
      logFile: folder.path(log),
    };
    const failed = await folder.fill(hasCommand ? [log] : [], () =>
      setUpWorktree(request, tree.git.cwd),
    );
    if (failed) throw new RouterError('usage', `worktree_setup ${failed}; its output is in ${log}`);
    if (hasCommand || included.length > 0) this.#setupFiles.set(tree, await noteSetupFiles(tree));
  }
}
