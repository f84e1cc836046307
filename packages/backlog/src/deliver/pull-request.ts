import { digest, oneLine, RouterError, workName } from '@cli-router/core/internal';
import { findProgram } from '@cli-router/engine/internal';
import { findDeliverer } from './find.js';
import { gather, stack, type Clash } from './gather.js';
import { createPullRequest, push, type Caller } from './github.js';
import type { MergeOptions } from './merge.js';
import { tasksOf, type Deliverer, type WorkCommit } from './delivery.js';
import { findDestination } from './remote.js';
import { withRepository } from './repository.js';

export interface PullRequestOptions extends MergeOptions {
  /** Gives its text, as Markdown. It is called before anything is pushed. */
  readonly describe: (work: Pick<Deliverer, 'kind' | 'id'>) => Promise<string> | string;
}

export interface PullRequest extends Pick<Deliverer, 'kind' | 'id'> {
  readonly remote: string;
  /** Its name on the remote. */
  readonly branch: string;
  readonly commits: readonly WorkCommit[];
  /** `null` after a clash. */
  readonly url: string | null;
  /** It was open before, and now has the new commits. Its text is left as it was. */
  readonly was_open: boolean;
  /** If set, nothing was pushed. */
  readonly clash: Clash | null;
  readonly warnings: readonly string[];
}

const LONGEST_TITLE = 100;

/**
 * Pushes what `mergeWork` would bring, and opens a pull request for it through `gh`. The user's
 * uncommitted work, which lies under a run's commits, is never pushed. The checkout is not touched.
 * @throws {RouterError} if there is nothing to push, or git or gh fails.
 */
export async function openPullRequest(options: PullRequestOptions): Promise<PullRequest> {
  const work = findDeliverer(options);
  if (findProgram('gh', options) === undefined)
    throw new RouterError('not_installed', "A pull request needs gh, GitHub's CLI, on PATH.");
  return withRepository(options, async ({ git }, supervisor) => {
    const { branch: own, missing: commits, warnings } = await gather(git, work, options.only);
    const [first] = commits;
    if (!first) throw new RouterError('usage', `Nothing of ${workName(work)} is left to merge.`);
    const { remote, base } = await findDestination(git);
    // Each choice of tasks has a branch of its own, so that no push needs force.
    const branch = options.only ? `${own}-${digest(tasksOf(commits).join('\n'), 7)}` : own;
    const facts = { kind: work.kind, id: work.id, remote, branch, commits, warnings };

    const stacked = await stack(git, commits, await git.ask(['merge-base', 'HEAD', first.commit]));
    if ('clash' in stacked) return { ...facts, url: null, was_open: false, ...stacked };
    const body = await options.describe(work);
    const caller: Caller = { ...options, cwd: git.cwd, supervisor };
    await push(caller, { remote, branch, commit: stacked.tip });
    const title = oneLine(work.title(commits), LONGEST_TITLE);
    const opened = await createPullRequest(caller, { branch, base, title, body });
    return { ...facts, ...opened, clash: null };
  });
}
