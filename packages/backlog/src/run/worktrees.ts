import type { Repository } from '@cli-router/git/internal';
import type { RunFolder } from '@cli-router/store/internal';
import {
  pathInTree,
  planBeside,
  WorktreePool,
  type Launcher,
  type Worktree,
} from '@cli-router/workflow/internal';
import type { OpenBacklog } from '../records/open-backlog.js';
import type { TaskWork } from '../state/state.js';

interface Parts extends Launcher {
  readonly backlog: OpenBacklog;
  readonly repository: Repository;
  readonly folder: RunFolder;
  readonly warn: (message: string) => void;
}

/** Gives each task a worktree from the pool: as few as have ever been needed at once. */
export class TaskWorktrees {
  readonly pool: WorktreePool;
  readonly #backlog: OpenBacklog;
  readonly #taken = new Set<string>();

  constructor({ backlog, folder: logs, ...parts }: Parts) {
    const { repository, host } = parts;
    // Git may ignore the plan file, which a task that goes on needs back.
    const { planFile } = host.config.defaults;
    const always = [planFile, planBeside(planFile)].flatMap(
      (file) => pathInTree(repository, host, file) ?? [],
    );
    const visibility = { always, never: [] };
    this.pool = new WorktreePool({ ...parts, logs, name: backlog.id, visibility });
    this.#backlog = backlog;
  }

  /** Work that has begun gets its old folder if that is free, since some CLIs find a conversation by its folder. */
  take(work?: TaskWork): Worktree {
    const free = this.#free();
    const isOwn =
      work &&
      this.#backlog.state.worktrees.has(work.worktree) &&
      (holdsWork(work) || free.includes(work.worktree));
    const dir = (isOwn ? work.worktree : free[0]) ?? this.#add();
    this.#taken.add(dir);
    return this.pool.at(dir);
  }

  release({ dir }: Worktree): void {
    this.#taken.delete(dir);
  }

  /** Removes all but those that have work which is saved nowhere else. */
  async close(): Promise<void> {
    const free = this.#free();
    for (const dir of [...this.#backlog.state.worktrees]) {
      // The pool must know of those that stay, or it would let go of their objects.
      const worktree = this.pool.at(dir);
      if (!free.includes(dir)) continue;
      await worktree.remove();
      this.#backlog.record({ type: 'worktree_removed', worktree: dir });
    }
    await this.pool.close();
  }

  #free(): string[] {
    const { tasks, worktrees } = this.#backlog.state;
    const held = new Set([...tasks.values()].map(({ work }) => holdsWork(work) && work?.worktree));
    return [...worktrees].filter((dir) => !this.#taken.has(dir) && !held.has(dir));
  }

  #add(): string {
    for (let number = 1; ; number++) {
      const { dir } = this.pool.named(String(number));
      if (this.#backlog.state.worktrees.has(dir)) continue;
      this.#backlog.record({ type: 'worktree_added', worktree: dir });
      return dir;
    }
  }
}

function holdsWork(work: TaskWork | undefined): boolean {
  return work?.run !== undefined && work.saved === undefined;
}
