import fs from 'node:fs';
import path from 'node:path';
import { displayPath, resolvePath, RouterError, type Place } from '@cli-router/core';
import { storing } from '@cli-router/store';
import { worktreeEnvironment, type Git } from '../git/git.js';
import type { Visibility } from '../git/private-index.js';
import type { Repository } from '../git/repository.js';
import { writePatch, type Change } from '../git/trees.js';
import { WorkingTree } from '../git/working-tree.js';
import { listFiles } from '../state/failure.js';
import type { WorkspaceContext } from './context.js';
import type { RunState } from '../state/run-state.js';
import { runShell, shellFailure } from '../context/shell.js';
import { findUnsavedFiles, moveFiles, noteSetupFiles, type SetupFiles } from './unsaved-files.js';

export const WORKTREE_SUFFIX = '.worktree';
export const BRANCH_CHECKOUT = 'branch.checkout';

/** The names of the worktrees in a run folder. A run that stopped in good order has none. */
export function worktreesIn(runDir: string): string[] {
  return fs
    .readdirSync(runDir)
    .filter((name) => name.endsWith(WORKTREE_SUFFIX) || name === BRANCH_CHECKOUT);
}

export function usedWorktrees(runDir: string, { progress }: RunState): boolean {
  return [...progress.values()].some(({ worktree }) => worktree) || worktreesIn(runDir).length > 0;
}

/** What every worktree of a run needs: to be made, set up, saved and taken down. */
export class Worktrees {
  readonly repository: Repository;
  readonly #run: WorkspaceContext;
  readonly #visibility: Visibility;
  readonly #setupFiles = new Map<WorkingTree, SetupFiles>();
  readonly #diffs = new Map<string, string>();

  constructor(run: WorkspaceContext, repository: Repository) {
    const { host, graph, planFile, plan } = run;
    this.#run = run;
    this.repository = repository;
    const inside = (files: readonly (string | undefined)[]): string[] =>
      files.flatMap((file) => (file === undefined ? [] : (this.pathInTree(file) ?? [])));
    const logs = ['cli-router.log', 'metrics.jsonl'].map((name) =>
      path.join(host.config.defaults.log.dir, name),
    );
    this.#visibility = {
      always: [
        ...new Set(
          inside([planFile, plan?.path, ...graph.nodes.map(({ stage }) => stage.outputFile)]),
        ),
      ],
      never: inside([...logs, '~/.cli-router', ...(host.ownFiles ?? [])]),
    };
  }

  /** A file's path from the top of the repository; `undefined` if it lies outside. */
  pathInTree(file: string): string | undefined {
    const { host } = this.#run;
    const relative = path.join(
      this.repository.prefix,
      path.relative(host.cwd, resolvePath(file, host)),
    );
    const parts = relative.split(path.sep);
    return parts[0] === '..' || path.isAbsolute(relative) ? undefined : parts.join('/');
  }

  /** What stands, in a worktree, for the folder and environment in which the run was started. */
  placeIn({ git }: WorkingTree): Place {
    return {
      cwd: path.resolve(git.cwd, this.repository.prefix),
      env: worktreeEnvironment(this.#run.host.env, git.cwd),
    };
  }

  attach(git: Git): WorkingTree {
    return new WorkingTree(git, this.#run.scratch.path('index'), this.#visibility);
  }

  async build(name: string, at: Parameters<Repository['addWorktree']>[1]): Promise<WorkingTree> {
    const { folder, host, signal } = this.#run;
    const tree = this.attach(await this.repository.addWorktree(folder.path(name), at));
    const { cwd, env } = this.placeIn(tree);
    // Git makes no folder for a subfolder that holds no files.
    storing(cwd, () => fs.mkdirSync(cwd, { recursive: true }));
    const { worktreeSetup } = host.config.defaults;
    if (worktreeSetup === undefined) return tree;

    const output = folder.nameBeside(name, '.setup.log');
    const failed = shellFailure(
      await runShell(this.#run, worktreeSetup, { cwd, env, signal, output }),
    );
    if (failed) {
      await this.repository.removeWorktree(tree.git.cwd);
      throw new RouterError('usage', `worktree_setup ${failed}; its output is in ${output}`);
    }
    this.#setupFiles.set(tree, await noteSetupFiles(tree));
    return tree;
  }

  /** Removes a worktree whose last snapshot is saved. What that could not hold is moved out first. */
  async remove(tree: WorkingTree): Promise<void> {
    const { folder, journal, host } = this.#run;
    const top = tree.git.cwd;
    const unsavedFiles = await findUnsavedFiles(tree, this.#setupFiles.get(tree));
    if (unsavedFiles.length > 0) {
      const keptIn = folder.path(folder.nameBeside(path.basename(top), '.ignored'));
      moveFiles(unsavedFiles, top, keptIn);
      journal.warn(
        `files that git does not track were left in a worktree, and are kept in ${displayPath(keptIn, host.cwd)}: ${listFiles(unsavedFiles, 5)}`,
      );
    }
    await this.repository.removeWorktree(top);
  }

  /** Saves a change as an artifact, unless the same owner has saved it already. Returns its name. */
  async saveDiff(change: Change, newName: () => string, owner: string): Promise<string> {
    const key = `${change.from} ${change.to} ${owner}`;
    const saved = this.#diffs.get(key);
    if (saved !== undefined) return saved;
    const { folder, scratch, secrets } = this.#run;
    const name = newName();
    const files = { stdout: folder.path(name), stderr: scratch.path('git.stderr') };
    await writePatch(this.repository.git, change, { files, redactor: secrets.redactor });
    this.#diffs.set(key, name);
    return name;
  }
}
