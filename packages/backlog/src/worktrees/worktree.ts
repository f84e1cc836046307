import fs from 'node:fs';
import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import {
  changedPaths,
  GitError,
  statOf,
  WorkingTree,
  type Change,
  type Git,
} from '@cli-router/git/internal';
import { pathInTree, setUpWorktree } from '@cli-router/workflow/internal';
import type { Uses } from '../run/context.js';
import { namesDependencies } from './dependency-files.js';

export type WorktreeContext = Uses<
  'backlog' | 'folder' | 'repository' | 'supervisor' | 'options' | 'secrets'
> & {
  /** What `worktree_include` names, from the top. */
  readonly included: readonly string[];
};

export class SetupError extends RouterError {
  readonly command: string;
  /** The file that has its output. */
  readonly output: string;

  constructor(how: string, command: string, output: string) {
    super('usage', `worktree_setup ${how}.`);
    this.command = command;
    this.output = output;
  }
}

/** A worktree that one task after another works in. */
export class Worktree {
  readonly dir: string;
  readonly #context: WorktreeContext;
  #tree: WorkingTree | undefined;
  /** What the setup did to files that git does not ignore; `undefined` if it must run again. */
  #setup: Change | undefined;
  /** The files when they were last seen. */
  #last: string | undefined;

  constructor(context: WorktreeContext, dir: string) {
    this.#context = context;
    this.dir = dir;
  }

  /** Makes it a commit and set up, with nothing of an earlier task but ignored files. Returns its snapshot. */
  async prepare(commit: string, signal: AbortSignal): Promise<string> {
    const [setup, last] = [this.#setup, this.#last];
    this.#setup = this.#last = undefined;
    const { git, isNew } = await this.#checkOut(commit);
    const tree = this.#attach(git);
    if (!isNew && setup && last !== undefined && (await this.#repeat(tree, setup, commit, last))) {
      [this.#setup, this.#last] = [setup, setup.to];
      return setup.from === setup.to ? commit : tree.snapshot();
    }
    await this.#setUp(signal);
    const start = await tree.snapshot();
    const isUntouched = (await changedPaths(git, { from: commit, to: start })).length === 0;
    this.#setup = { from: commit, to: isUntouched ? commit : start };
    this.#last = start;
    return start;
  }

  /** Takes it up again after a kill, with its files as they are. `false` if it is gone. */
  async reopen(): Promise<boolean> {
    if (!statOf(this.dir)) return false;
    this.#setup = this.#last = undefined;
    this.#attach(await this.#context.repository.reopenWorktree(this.dir));
    return true;
  }

  async snapshot(): Promise<string> {
    if (!this.#tree) throw new Error('The worktree is not open');
    return (this.#last = await this.#tree.snapshot());
  }

  /** Puts saved work into a worktree that was just prepared at the commit under it. */
  async restore(change: Change): Promise<void> {
    const files = await changedPaths(this.#context.repository.git, change);
    const clashes = await this.#tree?.restoreFiles(change.to, files);
    if (clashes?.length)
      throw new RouterError(
        'git',
        `Its work cannot be put back: ${clashes.slice(0, 5).join(', ')} are in the way.`,
      );
  }

  async remove(): Promise<void> {
    const { repository, backlog } = this.#context;
    await repository.removeWorktree(this.dir);
    fs.rmSync(this.#scratch, { recursive: true, force: true });
    backlog.record({ type: 'worktree_removed', worktree: this.dir });
  }

  async #checkOut(commit: string): Promise<{ git: Git; isNew: boolean }> {
    const { repository } = this.#context;
    if (statOf(this.dir)) {
      try {
        // Git may ignore the plan file, and the next task must not take it for its own.
        for (const file of this.#planFiles)
          fs.rmSync(path.join(this.dir, file), { force: true, recursive: true });
        return { git: await repository.resetWorktree(this.dir, commit), isNew: false };
      } catch (error) {
        if (error instanceof GitError && error.ending === 'aborted') throw error;
        await repository.removeWorktree(this.dir);
      }
    }
    return { git: await repository.addWorktree(this.dir, { commit }), isNew: true };
  }

  /** Does again what the setup did, without running it. `false` if that would no longer be right. */
  async #repeat(tree: WorkingTree, setup: Change, commit: string, last: string): Promise<boolean> {
    const { repository, options, included } = this.#context;
    if (options.config.defaults.worktreeSetup !== undefined) {
      const [sinceSetup, inLastTask] = await Promise.all([
        changedPaths(repository.git, { from: setup.from, to: commit }),
        changedPaths(repository.git, { from: setup.to, to: last }),
      ]);
      if ([...sinceSetup, ...inLastTask].some(namesDependencies)) return false;
    }
    // A task may have edited a copy. A folder may be huge, and is copied only if it is gone.
    const again = included.filter((name) => !statOf(this.dir, name)?.isDirectory());
    const config = {
      ...options.config,
      defaults: { ...options.config.defaults, worktreeSetup: undefined },
    };
    await setUpWorktree(
      { ...this.#context, host: { ...options, config }, included: again, logFile: '' },
      this.dir,
    );
    return (await tree.apply(setup)).length === 0;
  }

  async #setUp(signal: AbortSignal): Promise<void> {
    const { options, folder, secrets } = this.#context;
    const logFile = folder.path(folder.name(['setup'], '.log'));
    const failed = await setUpWorktree(
      { ...this.#context, host: options, signal, logFile },
      this.dir,
    );
    if (failed === undefined) return;
    signal.throwIfAborted();
    throw new SetupError(
      failed,
      secrets.redact(options.config.defaults.worktreeSetup ?? ''),
      logFile,
    );
  }

  #attach(git: Git): WorkingTree {
    const visibility = { always: this.#planFiles, never: this.#context.included };
    return (this.#tree = new WorkingTree(git, { scratch: this.#scratch, visibility }));
  }

  get #planFiles(): string[] {
    const { repository, options } = this.#context;
    return [pathInTree(repository, options, options.config.defaults.planFile) ?? []].flat();
  }

  get #scratch(): string {
    return this.#context.folder.path(`index-${path.basename(this.dir)}`);
  }
}
