import fs from 'node:fs';
import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import {
  branchTip,
  commitTree,
  deleteBranch,
  forgetCopies,
  headOf,
  treeOf,
  withScratch,
  WorkingTree,
  type Repository,
} from '@cli-router/git/internal';
import { removeWorktreeFolder } from '@cli-router/workflow/internal';
import {
  idsOf,
  type Deliverer,
  type OwnBranch,
  type OwnWorktree,
  type WorkCommit,
} from './delivery.js';
import { findDeliverer, type WorkOptions } from './find.js';
import { missingOf } from './gather.js';
import { withRepository } from './repository.js';

/** The branches and worktrees that a backlog or a run has left in the repository. */
export interface DiscardPreview extends Pick<Deliverer, 'kind' | 'id'> {
  readonly branches: readonly OwnBranch[];
  readonly worktrees: readonly OwnWorktree[];
}

export interface Discarded extends DiscardPreview {
  /** A commit for each worktree that held unfinished work. */
  readonly saved: readonly WorkCommit[];
}

/** What `discardWork` would remove. @throws {RouterError} where that would. */
export async function previewDiscard(options: WorkOptions): Promise<DiscardPreview> {
  const job = findDeliverer(options);
  if (job.isLive) throw new RouterError('busy', `${job.id} is still running. Stop it first.`);
  return withRepository(options, (repository) => listLeftovers(repository, job));
}

/**
 * Removes the branches and worktrees of a backlog or a `--worktree` run. Its records stay, and so
 * does what was merged. A backlog's other tasks are as if they had never run.
 * @throws {RouterError} if it is running, or one of its branches is checked out.
 */
export async function discardWork(options: WorkOptions): Promise<Discarded> {
  const job = findDeliverer(options);
  return withRepository(options, (repository) =>
    job.discard(repository.git, (locked) => remove(repository, locked)),
  );
}

/** @throws {RouterError} if the user has one of the branches checked out. */
async function listLeftovers(repository: Repository, job: Deliverer): Promise<DiscardPreview> {
  const { git } = repository;
  const branches: OwnBranch[] = [];
  const add = async (
    name: string,
    commitsAt: (tip: string) => readonly WorkCommit[],
  ): Promise<void> => {
    const tip = await branchTip(git, name);
    if (tip !== undefined)
      branches.push({ name, tip, unmerged: await missingOf(git, commitsAt(tip)) });
  };
  const delivery = await job.delivery(git);
  if (delivery) await add(delivery.branch, () => delivery.commits);
  for (const { name, ...work } of job.sideBranches())
    await add(name, (commit) => [{ commit, ...work }]);

  const listed = await repository.listWorktrees();
  const worktrees = job.worktrees(listed);
  for (const { dir, branch } of listed) {
    const isOurs = worktrees.some((each) => isSameFolder(each.dir, dir));
    if (!isOurs && branches.some(({ name }) => name === branch))
      throw new RouterError(
        'git',
        `${branch} is checked out in ${dir}. Switch away from it first.`,
      );
  }
  return { kind: job.kind, id: job.id, branches, worktrees };
}

async function remove(repository: Repository, job: Deliverer): Promise<Discarded> {
  const { git } = repository;
  const leftovers = await listLeftovers(repository, job);
  const commits = (await job.delivery(git))?.commits ?? [];
  const saved: WorkCommit[] = [];
  for (const worktree of leftovers.worktrees) saved.push(...(await save(repository, worktree)));
  for (const { dir } of leftovers.worktrees) {
    await repository.removeWorktree(dir);
    removeWorktreeFolder(path.dirname(dir));
  }
  for (const { name } of leftovers.branches) await deleteBranch(git, name);
  await forgetCopies(git, idsOf(commits));
  return { ...leftovers, saved };
}

async function save(
  repository: Repository,
  { dir, unfinished }: OwnWorktree,
): Promise<WorkCommit[]> {
  if (!unfinished || !fs.existsSync(dir)) return [];
  const files = repository.worktreeAt(dir);
  await files.reopen();
  const { git } = files;
  const parent = await headOf(git);
  const tree = await withScratch((scratch) => new WorkingTree(git, { scratch }).snapshot());
  if (parent !== undefined && (await treeOf(git, parent)) === (await treeOf(git, tree))) return [];
  const commit = await commitTree(git, tree, { parent, message: unfinished.title });
  return [{ ...unfinished, commit }];
}

function isSameFolder(one: string, other: string): boolean {
  const real = (dir: string): string => (fs.existsSync(dir) ? fs.realpathSync(dir) : dir);
  return real(one) === real(other);
}
