import fs from 'node:fs';
import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import {
  commitTree,
  deleteBranch,
  forgetCopies,
  headOf,
  treeOf,
  withScratch,
  WorkingTree,
  type Repository,
} from '@cli-router/git/internal';
import { lockRun, removeWorktreeFolder } from '@cli-router/workflow/internal';
import { lockBacklog } from '../records/open-backlog.js';
import { belongingsOf, type Belongings, type OwnWorktree } from './belongings.js';
import { findBranchWork, type BranchWork, type WorkOptions } from './find-work.js';
import { idsOf } from './gather.js';
import { ownCommits, type WorkCommit } from './own-commits.js';
import { withRepository } from './with-repository.js';

export interface DiscardPreview extends Pick<BranchWork, 'kind' | 'id'>, Belongings {}

export interface Discarded extends DiscardPreview {
  /** A commit for each worktree that held unfinished work. */
  readonly saved: readonly WorkCommit[];
}

/** What `discardWork` would remove. @throws {RouterError} where that would. */
export async function previewDiscard(options: WorkOptions): Promise<DiscardPreview> {
  const work = findBranchWork(options);
  if (work.kind === 'backlog' ? work.backlog.live : work.run.status === 'running')
    throw new RouterError('busy', `${work.id} is still running. Stop it first.`);
  const belongings = await withRepository(options, (repository) => belongingsOf(repository, work));
  return { kind: work.kind, id: work.id, ...belongings };
}

/**
 * Removes the branches and worktrees of a backlog or a `--worktree` run. Its records stay, and so
 * does what was merged. A backlog's other tasks are as if they had never run.
 * @throws {RouterError} if it is running, or one of its branches is checked out.
 */
export async function discardWork(options: WorkOptions): Promise<Discarded> {
  const work = findBranchWork(options);
  if (work.kind === 'run') {
    const unlock = await lockRun(work.run);
    return remove(work, options).finally(unlock);
  }
  const open = await lockBacklog(work.backlog);
  try {
    const backlog = { ...work.backlog, state: open.state };
    const discarded = await remove({ ...work, backlog }, options);
    open.record({ type: 'backlog_discarded' });
    return discarded;
  } finally {
    open.close();
  }
}

function remove(work: BranchWork, options: WorkOptions): Promise<Discarded> {
  return withRepository(options, async (repository) => {
    const { git } = repository;
    const belongings = await belongingsOf(repository, work);
    const commits = (await ownCommits(git, work))?.commits ?? [];
    const saved: WorkCommit[] = [];
    for (const worktree of belongings.worktrees) saved.push(...(await save(repository, worktree)));
    for (const { dir } of belongings.worktrees) {
      await repository.removeWorktree(dir);
      removeWorktreeFolder(path.dirname(dir));
    }
    for (const { name } of belongings.branches) await deleteBranch(git, name);
    await forgetCopies(git, idsOf(commits));
    return { kind: work.kind, id: work.id, ...belongings, saved };
  });
}

async function save(
  repository: Repository,
  { dir, unfinished }: OwnWorktree,
): Promise<WorkCommit[]> {
  if (!unfinished || !fs.existsSync(dir)) return [];
  const git = await repository.reopenWorktree(dir);
  const parent = await headOf(git);
  const tree = await withScratch((scratch) => new WorkingTree(git, { scratch }).snapshot());
  if (parent !== undefined && (await treeOf(git, parent)) === (await treeOf(git, tree))) return [];
  const commit = await commitTree(git, tree, { parent, message: unfinished.title });
  return [{ ...unfinished, commit }];
}
