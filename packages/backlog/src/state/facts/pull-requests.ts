// The pull requests that have been opened for a backlog's tasks.
import type { PullRequestPush, PullRequestRecord } from '../entries.js';
import type { BacklogState } from '../state.js';
import { updateTask } from './update.js';

/** A pull request is known by its branch on the remote. */
type OfPullRequest<Fields> = { readonly branch: string } & Fields;

export const PULL_REQUEST_FACTS = {
  /** This is recorded before a push, so that after a kill the commit is not taken for somebody else's. */
  push_begun(state: BacklogState, { commit }: { commit: string }): void {
    state.pushed.add(commit);
  },

  /** A pull request has been opened, or brought up to date. */
  pull_request_pushed(
    state: BacklogState,
    { push }: { push: PullRequestPush },
    time: string,
  ): void {
    const earlier = state.pullRequests.get(push.branch);
    const heard = earlier?.url === push.url ? earlier.heard : [];
    state.pullRequests.set(push.branch, { ...push, state: 'open', pushedAt: time, heard });
  },

  /** These comments and failures have gone to a task, and never go again. */
  pull_request_heard(
    state: BacklogState,
    { branch, keys }: OfPullRequest<{ keys: readonly string[] }>,
  ): void {
    update(state, branch, ({ heard }) => ({ heard: [...heard, ...keys] }));
  },

  pull_request_ended(
    state: BacklogState,
    fact: OfPullRequest<{ state: 'merged' | 'closed'; base: string }>,
  ): void {
    update(state, fact.branch, () => ({ state: fact.state, base: fact.base }));
  },

  /** The remote has merged these tasks as `commit`, which the user's branch lacks. `null` once it has it. */
  pull_awaited(
    state: BacklogState,
    { tasks, commit }: { tasks: readonly string[]; commit: string | null },
  ): void {
    for (const id of tasks) updateTask(state, id, () => ({ awaitsPull: commit ?? undefined }));
  },
};

function update(
  { pullRequests }: BacklogState,
  branch: string,
  change: (record: PullRequestRecord) => Partial<PullRequestRecord>,
): void {
  const record = pullRequests.get(branch);
  if (record) pullRequests.set(branch, { ...record, ...change(record) });
}
