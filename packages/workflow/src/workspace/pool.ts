import path from 'node:path';
import { digest } from '@cli-router/core/internal';
import { Holder, statOf } from '@cli-router/git/internal';
import type { Host } from '../options/host.js';
import { makeCleanFolder, makeWorktreeFolder, removeWorktreeFolder } from './folders.js';
import { includedFiles, installedModules, instructionFiles } from './included-files.js';
import { Worktree, type WorktreeContext } from './worktree.js';

type Optional = 'holder' | 'visibility';

export interface PoolOptions
  extends Omit<WorktreeContext, Optional>, Partial<Pick<WorktreeContext, Optional>> {
  /** Names its folder. No other live run or backlog of the project may have it. */
  readonly name: string;
  /** The folder that it had before, which it keeps if that is still there. */
  readonly folder?: string | undefined;
  /** Told of its folder before any worktree is made there. */
  readonly onFolder?: (dir: string) => void;
}

/** The worktrees of one run or backlog: those of its agents, and clean ones for its checks. */
export class WorktreePool {
  readonly #options: PoolOptions;
  readonly #context: WorktreeContext;
  readonly #ofAgents = new Map<string, Worktree>();
  readonly #idleClean: Worktree[] = [];
  #cleanCount = 0;
  #folder: string | undefined;
  #included: Promise<string[]> | undefined;

  constructor(options: PoolOptions) {
    const { repository, host, name, visibility = { always: [], never: [] } } = options;
    const holder =
      options.holder ?? new Holder(repository.git, `worktrees-${digest(host.cwd + name, 12)}`);
    this.#options = options;
    this.#context = { ...options, holder, visibility };
    this.#folder = options.folder;
  }

  /** The worktree for agents at a path, which a journal may have from an earlier start. It is not yet open. */
  at(dir: string): Worktree {
    const find = async (): Promise<string[]> => [
      ...(await this.#findIncluded()),
      ...(await instructionFiles(this.#context.repository)),
    ];
    const worktree = this.#ofAgents.get(dir) ?? new Worktree(this.#context, dir, find);
    this.#ofAgents.set(dir, worktree);
    return worktree;
  }

  /** The worktree for agents that has this name in the pool's folder. */
  named(name: string): Worktree {
    return this.at(path.join(this.#makeFolder(), name));
  }

  /**
   * Lends a worktree that no agent has written to, reset to a commit, a tree or a snapshot.
   * @throws {SetupError} if the setup fails there.
   */
  async withClean<Result>(
    id: string,
    { signal, isBaseline }: { readonly signal?: AbortSignal; readonly isBaseline?: boolean },
    use: (worktree: Worktree, start: string) => Promise<Result>,
  ): Promise<Result> {
    const parent = await this.#context.repository.git.askOnce(['rev-parse', '--verify', 'HEAD']);
    const worktree = this.#idleClean.pop() ?? this.#addClean();
    try {
      return await use(worktree, await worktree.reset(id, signal, { parent, isBaseline }));
    } finally {
      this.#idleClean.push(worktree);
    }
  }

  /** Lets the agents at work see that one of the router's branches has moved. */
  showBranch(name: string, commit: string): void {
    for (const { files } of this.#ofAgents.values())
      files.agentRepository.updateBranch(name, commit);
  }

  /** Removes the clean worktrees, and the folder and its own holder unless an agent's worktree is left. */
  async close(): Promise<void> {
    const dirs = [...this.#ofAgents.keys()];
    const folders = new Set([this.#folder ?? [], ...dirs.map((dir) => path.dirname(dir))].flat());
    for (const folder of folders)
      if (folder !== this.#options.logs.dir) removeWorktreeFolder(folder);
    this.#idleClean.length = 0;
    const wasUsed = folders.size > 0 && !this.#options.holder;
    if (wasUsed && !dirs.some((dir) => statOf(dir))) await this.#context.holder.release();
  }

  #addClean(): Worktree {
    const { repository, host } = this.#context;
    const folder = makeCleanFolder(repository, this.#makeFolder());
    // With no setup to install them, it gets a copy of the user's packages. A link would lead back there.
    let modules: Promise<string[]> | undefined;
    const find = async (): Promise<string[]> => [
      ...(await this.#findIncluded()),
      ...(host.config.defaults.worktreeSetup === undefined
        ? await (modules ??= installedModules(repository))
        : []),
    ];
    return new Worktree(this.#context, path.join(folder, `checks-${++this.#cleanCount}`), find);
  }

  #findIncluded(): Promise<string[]> {
    return (this.#included ??= includedFiles(this.#context.repository, this.#context.host));
  }

  #makeFolder(): string {
    const { repository, host, name, onFolder } = this.#options;
    if (this.#folder !== undefined && statOf(this.#folder)) return this.#folder;
    const dir = makeWorktreeFolder(repository, host, name);
    if (dir !== this.#folder) onFolder?.(dir);
    return (this.#folder = dir);
  }
}

/** The worktree that a run's caller has lent it, if any. */
export function lentWorktree({ workspace }: Pick<Host, 'workspace'>): Worktree | undefined {
  return workspace?.pool instanceof WorktreePool ? workspace.pool.at(workspace.dir) : undefined;
}
