import path from 'node:path';
import { digest } from '@cli-router/core/internal';
import { Holder, type Git } from '@cli-router/git/internal';
import { readRunState } from '@cli-router/workflow/internal';
import type { BacklogState } from '../state/state.js';
import type { Backlog } from './catalog.js';

/** Holds a backlog's commits that no branch may have: saved work, earlier tries and old tips. */
export function holderOf(
  git: Git,
  { id, state }: { readonly id: string; readonly state: BacklogState },
): Holder {
  // Two checkouts of one repository can each have a backlog of this id.
  return new Holder(git, `${id}-${digest(state.createdAt, 6)}`);
}

/**
 * Lets go of the commits that are merged or on the backlog's branch, and of the snapshots of runs that
 * will not go on, as a dropped task's will not. No task may be running.
 */
export async function releaseSettled(git: Git, backlog: Omit<Backlog, 'live'>): Promise<void> {
  const tasks = [...backlog.state.tasks.values()];
  const unsettled = tasks.flatMap(({ progress, commits = [] }) => {
    if (progress === 'merged') return [];
    return progress === 'landed' ? commits.slice(0, -1) : commits;
  });
  await holderOf(git, backlog).release([...backlog.state.oldTips, ...unsettled]);

  // A run's refs have its id in their names, which spares reading every run.
  const refs = await git.run(['for-each-ref', '--format=%(refname)', 'refs/cli-router']);
  for (const { runs, work } of tasks)
    for (const { id, dir } of runs)
      if (id !== work?.run && refs.includes(id))
        await releaseSnapshots(git, path.resolve(backlog.top, dir));
}

/** A run keeps its first and last tree for `undo`, which has no use for a task's. */
export async function releaseSnapshots(git: Git, runDir: string | null): Promise<void> {
  const holder = runDir === null ? undefined : readRunState(runDir)?.git?.holder;
  if (holder !== undefined) await new Holder(git, holder).release();
}
