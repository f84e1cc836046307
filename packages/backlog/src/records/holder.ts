import { digest } from '@cli-router/core/internal';
import { Holder, type Git } from '@cli-router/git/internal';
import type { BacklogState } from '../state/state.js';

/** Holds a backlog's commits that no branch may have: saved work, earlier tries and old tips. */
export function holderOf(
  git: Git,
  { id, state }: { readonly id: string; readonly state: BacklogState },
): Holder {
  // Two checkouts of one repository can each have a backlog of this id.
  return new Holder(git, `${id}-${digest(state.createdAt, 6)}`);
}

/** Lets go of the commits that are merged, or that the backlog's branch has. No task may be running. */
export function releaseSettled(git: Git, backlog: Parameters<typeof holderOf>[1]): Promise<void> {
  const { oldTips, tasks } = backlog.state;
  const unsettled = [...tasks.values()].flatMap(({ progress, commits = [] }) => {
    if (progress === 'merged') return [];
    return progress === 'landed' ? commits.slice(0, -1) : commits;
  });
  return holderOf(git, backlog).release([...oldTips, ...unsettled]);
}
