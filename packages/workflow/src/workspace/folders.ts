// Worktrees lie outside the project, where no test runner, linter or watcher walks into them.
import fs from 'node:fs';
import path from 'node:path';
import { digest, resolvePath, type Config, type Place } from '@cli-router/core/internal';
import { createSupervisor } from '@cli-router/engine/internal';
import {
  removeFolder,
  Repository,
  ROUTER_SUFFIX,
  statOf,
  type ListedWorktree,
} from '@cli-router/git/internal';
import { storing, type GitRecord, type SavedManifest } from '@cli-router/store/internal';
import type { RunState } from '../state/run-state.js';

export const WORKTREE_SUFFIX = '.worktree';
export const BRANCH_CHECKOUT = 'branch.checkout';
const CLEAN_SUFFIX = '.checks';
const MODULES = 'node_modules';

/**
 * Makes `<worktree_dir>/<project>/<name>`, a folder for worktrees. What Node would find by walking
 * up from the project, it finds from them through a link in each of the two levels.
 */
export function makeWorktreeFolder(
  { git: { cwd: top } }: Repository,
  host: Place & { readonly config: Config },
  name: string,
): string {
  const id = digest(top, 8);
  const root = resolvePath(host.config.defaults.worktreeDir, host);
  const project = path.join(root, `${path.basename(top)}-${id}`);
  const dir = path.join(project, name);
  return storing(dir, () => {
    fs.mkdirSync(dir, { recursive: true, mode: 0o700 });
    // `worktree_dir` may lie in the project all the same.
    fs.writeFileSync(path.join(project, '.gitignore'), '*\n');
    const [nearest, next] = modulesAbove(host.cwd);
    link(nearest, dir);
    link(next, project);
    return fs.realpathSync(dir);
  });
}

/** Makes the folder for the clean worktrees that go with a folder of worktrees. No link leads from there to the project. */
export function makeCleanFolder({ git: { cwd: top } }: Repository, worktreeFolder: string): string {
  const dir = cleanFolderOf(worktreeFolder);
  storing(dir, () => {
    fs.mkdirSync(dir, { recursive: true, mode: 0o700 });
    fs.writeFileSync(path.join(dir, '..', '.gitignore'), '*\n');
    link(modulesAbove(path.dirname(top))[0], dir);
  });
  return dir;
}

/** Removes its clean worktrees, which hold nobody's work, and the folder itself unless a worktree is left. */
export function removeWorktreeFolder(dir: string): void {
  removeFolder(cleanFolderOf(dir));
  const isWork = (name: string): boolean => name !== MODULES && !name.endsWith(ROUTER_SUFFIX);
  if (statOf(dir) && !fs.readdirSync(dir).some(isWork)) removeFolder(dir);
}

export function isCleanWorktree(dir: string): boolean {
  return path.resolve(dir, '../..').endsWith(CLEAN_SUFFIX);
}

function cleanFolderOf(dir: string): string {
  return path.join(`${path.dirname(dir)}${CLEAN_SUFFIX}`, path.basename(dir));
}

/** A run that stopped in good order has no worktrees. A run without a journal had them in its own folder. */
export function worktreesOfRun(runDir: string, { worktree_dir }: GitRecord = {}): string[] {
  return [runDir, worktree_dir].flatMap((dir) =>
    dir === undefined || !statOf(dir)
      ? []
      : fs
          .readdirSync(dir)
          .filter((name) => name.endsWith(WORKTREE_SUFFIX) || name === BRANCH_CHECKOUT)
          .map((name) => path.join(dir, name)),
  );
}

/** The worktrees that an earlier release linked, and that git still lists although their folders are gone. */
export function goneWorktreesOfRun(
  listed: readonly ListedWorktree[],
  { worktree_dir }: GitRecord = {},
): string[] {
  return listed
    .map(({ dir }) => dir)
    .filter((dir) => path.dirname(dir) === worktree_dir && !statOf(dir));
}

export async function forgetGoneWorktrees(
  repository: Repository,
  git: GitRecord = {},
): Promise<void> {
  if (git.worktree_dir === undefined || !statOf(repository.commonDir, 'worktrees')) return;
  for (const dir of goneWorktreesOfRun(await repository.listWorktrees(), git))
    await repository.removeWorktree(dir);
}

export function usedWorktrees(runDir: string, { progress, git }: RunState): boolean {
  const hasWork = [...progress.values()].some(({ worktree }) => worktree);
  return hasWork || worktreesOfRun(runDir, git).length > 0;
}

/** The `node_modules` folders in and above a folder, the nearest first. */
function modulesAbove(dir: string): string[] {
  const here = path.join(dir, MODULES);
  const above = path.dirname(dir) === dir ? [] : modulesAbove(path.dirname(dir));
  return fs.existsSync(here) ? [here, ...above] : above;
}

function link(target: string | undefined, dir: string): void {
  const file = path.join(dir, MODULES);
  if (target === undefined || fs.existsSync(file)) return;
  fs.rmSync(file, { force: true });
  try {
    fs.symlinkSync(target, file, 'junction');
  } catch (error) {
    // Another run in this project may have been first.
    if (!fs.existsSync(file)) throw error;
  }
}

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
