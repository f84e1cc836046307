import path from 'node:path';
import { worktreeEnvironment, type Repository, type WorkingTree } from '@cli-router/git/internal';
import { searchPathsFor } from './editable-installs.js';
import { exec, type ExecRequest, type ExecResult, type Launcher, type Site } from './exec.js';

/** The user's checkout or a worktree: files, and the way to run a process on them. */
export interface Workspace extends Site {
  /** `undefined` where git is not used. */
  readonly tree: WorkingTree | undefined;
  /** Other stages may be at work in the same tree. */
  readonly shared?: boolean;
  /** Why this stage's earlier work could not be brought along. */
  readonly lost?: string | undefined;
  readonly exec: (request: ExecRequest) => Promise<ExecResult>;
}

/** The user's checkout, or the folder in which the router was started if it uses no repository. */
export function checkoutOf(
  launcher: Launcher,
  repository?: Repository,
  tree?: WorkingTree,
): Workspace {
  const { cwd, env } = launcher.host;
  const dir = repository?.git.cwd ?? cwd;
  const site: Site = { kind: 'checkout', dir, place: { cwd, env }, repository };
  return { ...site, tree, exec: (request) => exec(launcher, site, request) };
}

/** A worktree's folder, as the processes of one launcher work in it. */
export function worktreeAt(
  launcher: Launcher,
  repository: Repository,
  dir: string,
  tree?: WorkingTree,
): Workspace {
  const cwd = path.resolve(dir, repository.prefix);
  const { env } = launcher.host;
  const searchPaths = searchPathsFor(env, repository.git.cwd, dir);
  const place = { cwd, env: worktreeEnvironment({ ...env, ...searchPaths }, dir) };
  const site: Site = { kind: 'worktree', dir, place, repository };
  return { ...site, tree, exec: (request) => exec(launcher, site, request) };
}
