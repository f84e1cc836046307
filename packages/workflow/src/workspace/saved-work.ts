// What a run that is not live still has in git and in worktrees.
import path from 'node:path';
import type { Place } from '@cli-router/core/internal';
import { createSupervisor } from '@cli-router/engine/internal';
import { branchTip, Holder, Repository, statOf, unmergedCommits } from '@cli-router/git/internal';
import type { SavedManifest } from '@cli-router/store/internal';
import { forgetGoneWorktrees, removeWorktreeFolder, worktreesOfRun } from './folders.js';

/** `undefined` if the run had no need of git, or its repository is gone. */
export type RepositoryOf = (
  runDir: string,
  saved: SavedManifest,
) => Promise<Repository | undefined>;

/** Runs of several projects may share a `run_dir`, so each is asked where it was started. */
export async function withRepositories<Result>(
  { env, signal }: Place & { readonly signal?: AbortSignal | undefined },
  use: (repositoryOf: RepositoryOf) => Promise<Result>,
): Promise<Result> {
  const supervisor = createSupervisor();
  const found = new Map<string, Promise<Repository | undefined>>();
  try {
    return await use(async (runDir, { request, branch, progress }) => {
      if (!request || !(branch ?? progress?.git ?? progress?.trees)) return undefined;
      const cwd = path.resolve(runDir, request.cwd);
      if (!found.has(cwd) && statOf(cwd))
        found.set(cwd, Repository.find(supervisor, { cwd, env }, { signal }));
      return found.get(cwd);
    });
  } finally {
    supervisor.close();
  }
}

/** Why removing a run would lose work, or the records of work that the user has yet to merge. */
export async function reasonToKeep(
  runDir: string,
  { status, progress, branch }: SavedManifest,
  repository: Repository | undefined,
): Promise<string | undefined> {
  if (worktreesOfRun(runDir, progress?.git).length > 0)
    return 'its worktree holds unsaved work; resume it first';
  const hasOwnWork = progress?.stages.some(
    ({ worktree }) => worktree?.tree !== undefined && worktree.tree !== worktree.base,
  );
  if (hasOwnWork && status !== 'succeeded')
    return 'it holds work that was never merged; resume it, or delete its folder';
  const tip = repository && branch ? await branchTip(repository.git, branch) : undefined;
  if (!repository || tip === undefined || tip === progress?.git?.branch_base) return undefined;
  const unmerged = await unmergedCommits(repository.git, [tip]);
  return unmerged.length > 0 ? `its branch ${branch ?? ''} is not merged` : undefined;
}

export async function releaseRun(
  { progress }: SavedManifest,
  repository: Repository | undefined,
): Promise<void> {
  const { holder, worktree_dir } = progress?.git ?? {};
  if (worktree_dir !== undefined) removeWorktreeFolder(worktree_dir);
  if (!repository) return;
  if (holder !== undefined) await new Holder(repository.git, holder).release();
  await forgetGoneWorktrees(repository, progress?.git);
}
