import path from 'node:path';
import { makeWorktreeFolder, removeWorktreeFolder } from '@cli-router/workflow/internal';
import type { TaskWork } from '../state/state.js';
import { Worktree, type WorktreeContext } from './worktree.js';

/** A backlog's worktrees: as few as have ever been needed at once. */
export class Worktrees {
  readonly included: readonly string[];
  readonly #context: WorktreeContext;
  readonly #all = new Map<string, Worktree>();
  readonly #taken = new Set<Worktree>();

  constructor(context: WorktreeContext) {
    this.#context = context;
    this.included = context.included;
    for (const dir of context.backlog.state.worktrees)
      this.#all.set(dir, new Worktree(context, dir));
  }

  /** For work that has begun, its old folder if that is free, since some CLIs find a conversation by its folder. */
  take(work?: TaskWork): Worktree {
    const own = work && this.#all.get(work.worktree);
    const free = this.#free();
    const isUsable = own && (holdsWork(work) || free.includes(own));
    const worktree = (isUsable ? own : free[0]) ?? this.#add();
    this.#taken.add(worktree);
    return worktree;
  }

  release(worktree: Worktree): void {
    this.#taken.delete(worktree);
  }

  /** Removes all but those that have work which is saved nowhere else. */
  async close(): Promise<void> {
    for (const worktree of this.#free()) {
      await worktree.remove();
      removeWorktreeFolder(path.dirname(worktree.dir));
    }
  }

  #free(): Worktree[] {
    const works = [...this.#context.backlog.state.tasks.values()].map(({ work }) => work);
    const held = new Set(works.filter(holdsWork).map((work) => work?.worktree));
    return [...this.#all.values()].filter(
      (worktree) => !this.#taken.has(worktree) && !held.has(worktree.dir),
    );
  }

  #add(): Worktree {
    const { repository, options, backlog } = this.#context;
    const folder = makeWorktreeFolder(repository, options, backlog.id);
    let number = 1;
    while (this.#all.has(path.join(folder, String(number)))) number++;
    const worktree = new Worktree(this.#context, path.join(folder, String(number)));
    backlog.record({ type: 'worktree_added', worktree: worktree.dir });
    this.#all.set(worktree.dir, worktree);
    return worktree;
  }
}

function holdsWork(work: TaskWork | undefined): boolean {
  return work?.run !== undefined && work.saved === undefined;
}
