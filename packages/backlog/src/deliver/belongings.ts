// The branches and worktrees that a backlog or a run has left in the repository.
import fs from 'node:fs';
import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import {
  branchTip,
  type Git,
  type ListedWorktree,
  type Repository,
} from '@cli-router/git/internal';
import { goneWorktreesOfRun, readSavedRun, worktreesOfRun } from '@cli-router/workflow/internal';
import type { Backlog } from '../records/catalog.js';
import type { BranchWork } from './find-work.js';
import { missingOf } from './gather.js';
import { ownCommits, type WorkCommit } from './own-commits.js';

export interface OwnBranch {
  readonly name: string;
  /** `git branch NAME TIP` has it back, until git collects its garbage. */
  readonly tip: string;
  /** The work on it that the current branch lacks. */
  readonly unmerged: readonly WorkCommit[];
}

export interface OwnWorktree {
  readonly dir: string;
  /** Names the work that was cut off in it, which no branch holds. */
  readonly unfinished: Pick<WorkCommit, 'task' | 'title'> | null;
}

export interface Belongings {
  readonly branches: readonly OwnBranch[];
  readonly worktrees: readonly OwnWorktree[];
}

/** @throws {RouterError} if the user has one of the branches checked out. */
export async function belongingsOf(repository: Repository, work: BranchWork): Promise<Belongings> {
  const { git } = repository;
  const listed = await repository.listWorktrees();
  const worktrees =
    work.kind === 'backlog'
      ? backlogWorktrees(work.backlog, listed)
      : runWorktrees(work.run.dir, listed);
  const branches = [...(await mainBranch(git, work)), ...(await taskBranches(git, work))];
  for (const { dir, branch } of listed) {
    const isOurs = worktrees.some((each) => isSameFolder(each.dir, dir));
    if (!isOurs && branches.some(({ name }) => name === branch))
      throw new RouterError(
        'git',
        `${branch} is checked out in ${dir}. Switch away from it first.`,
      );
  }
  return { branches, worktrees };
}

async function mainBranch(git: Git, work: BranchWork): Promise<OwnBranch[]> {
  const own = await ownCommits(git, work);
  const tip = own && (await branchTip(git, own.branch));
  if (!own || tip === undefined) return [];
  return [{ name: own.branch, tip, unmerged: await missingOf(git, own.commits) }];
}

async function taskBranches(git: Git, work: BranchWork): Promise<OwnBranch[]> {
  const branches: OwnBranch[] = [];
  for (const { head, branch } of work.kind === 'backlog' ? work.backlog.state.tasks.values() : []) {
    const tip = branch === undefined ? undefined : await branchTip(git, branch);
    if (branch === undefined || tip === undefined) continue;
    const commits = [{ commit: tip, title: head.title, task: head.id }];
    branches.push({ name: branch, tip, unmerged: await missingOf(git, commits) });
  }
  return branches;
}

function runWorktrees(runDir: string, listed: readonly ListedWorktree[]): OwnWorktree[] {
  const record = readSavedRun(runDir)?.progress?.git;
  const unfinished = { task: null, title: 'Unfinished work' };
  return [
    ...worktreesOfRun(runDir, record).map((dir) => ({ dir, unfinished })),
    ...goneWorktreesOfRun(listed, record).map((dir) => ({ dir, unfinished: null })),
  ];
}

function backlogWorktrees(
  { top, state }: Backlog,
  listed: readonly ListedWorktree[],
): OwnWorktree[] {
  const cutOff = [...state.tasks.values()].filter(({ work, ending }) => work && !ending?.branch);
  return [...state.worktrees].flatMap((name) => {
    const dir = path.resolve(top, name);
    if (!fs.existsSync(dir))
      return listed.some((each) => each.dir === dir) ? [{ dir, unfinished: null }] : [];
    const head = cutOff.find(({ work }) => work?.worktree === name)?.head;
    return [{ dir, unfinished: head ? { task: head.id, title: head.title } : null }];
  });
}

function isSameFolder(one: string, other: string): boolean {
  const real = (dir: string): string => (fs.existsSync(dir) ? fs.realpathSync(dir) : dir);
  return real(one) === real(other);
}
