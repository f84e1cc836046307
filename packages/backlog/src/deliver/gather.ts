import { RouterError, workName } from '@cli-router/core/internal';
import { hasChangeOf, headOf, replay, unmergedCommits, type Git } from '@cli-router/git/internal';
import { idsOf, type Choice, type Deliverer, type WorkCommit } from './delivery.js';

/** Why nothing was changed. */
export interface Clash {
  readonly files: readonly string[];
  /** What of the user's the files clash with. */
  readonly against: 'commits' | 'uncommitted_work';
  /** The first commit that did not fit, when that is known. */
  readonly at: WorkCommit | null;
}

export interface Gathered extends Choice {
  readonly branch: string;
  /** Those of the chosen commits whose change the current branch lacks. */
  readonly missing: readonly WorkCommit[];
}

/** @throws {RouterError} if the job has no branch, or the choice cannot be met. */
export async function gather(
  git: Git,
  job: Deliverer,
  only: readonly string[] | undefined,
): Promise<Gathered> {
  const delivery = await job.delivery(git);
  if (!delivery) throw new RouterError('usage', `There is no branch of ${workName(job)} any more.`);
  const choice = await job.choose(delivery, only);
  return { ...choice, branch: delivery.branch, missing: await missingOf(git, choice.commits) };
}

/** Those of the commits whose change the current branch lacks. */
export async function missingOf(git: Git, commits: readonly WorkCommit[]): Promise<WorkCommit[]> {
  const unmerged = await unmergedCommits(git, idsOf(commits));
  const head = await headOf(git);
  if (unmerged.length === 0 || (head && (await hasChangeOf(git, unmerged, head)))) return [];
  const isUnmerged = new Set(unmerged);
  return commits.filter(({ commit }) => isUnmerged.has(commit));
}

/** Puts the commits on top of `onto`, among git's objects alone. They are signed if the user's commits are. */
export async function stack(
  git: Git,
  commits: readonly WorkCommit[],
  onto: string | undefined,
): Promise<{ tip: string; copies: ReadonlyMap<string, string> } | { clash: Clash }> {
  const sign = (await git.ask(['config', '--type=bool', 'commit.gpgSign'])) === 'true';
  const result = await replay(git, idsOf(commits), onto, { sign });
  if (!('clashes' in result)) return result;
  const at = commits.find(({ commit }) => commit === result.commit) ?? null;
  return { clash: { files: result.clashes, against: 'commits', at } };
}
