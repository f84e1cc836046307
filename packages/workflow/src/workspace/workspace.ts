// The one place where an agent, a probe, a check, a setup or a hook is started.
import fs from 'node:fs';
import path from 'node:path';
import { RouterError, storing, type Access, type Place } from '@cli-router/core/internal';
import {
  shellCommand,
  type ProcessRequest,
  type ProcessResult,
  type Supervisor,
} from '@cli-router/engine/internal';
import { worktreeEnvironment, type Repository, type WorkingTree } from '@cli-router/git/internal';
import type { RunFolder } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Secrets } from '../prepare/secrets.js';
import { sandboxFor, type SandboxHost } from '../sandbox/choose.js';
import { searchPathsFor } from './editable-installs.js';
import { isCleanWorktree } from './folders.js';

const OUT_OF_BOUNDS = /(?:^|\/)(?:\.\.|\.git|\.cli-router|\.?cli-router\.yaml)(?:\/|$)/;

type Purpose = 'agent' | 'probe' | 'check' | 'setup' | 'hook';

/** What all the processes of one run or backlog are started with. */
export interface Launcher {
  /** Its `cwd` and `env` are those in which the router was started. */
  readonly host: SandboxHost & Pick<Host, 'onWarning'>;
  readonly supervisor: Supervisor;
  readonly secrets: Secrets;
  /** Records warnings. Without it, the host hears them. */
  readonly journal?: { warn(message: string, code: 'settings_moved'): void };
}

/** The folder in which processes work. */
interface Site {
  /** A worktree has its private repository in `.git`, which borrows the objects of `repository`. */
  readonly kind: 'checkout' | 'worktree';
  /** The top of its files. Where git is not used, that is the folder in which the router was started. */
  readonly dir: string;
  /** What stands here for the folder and environment in which the router was started. */
  readonly place: Place;
  /** The user's repository; `undefined` where git is not used. */
  readonly repository: Repository | undefined;
}

interface ExecRequest
  extends
    Omit<ProcessRequest, keyof Place | 'redactor' | 'runsToEnd' | 'isTame' | 'confinement'>,
    Partial<Place> {
  readonly purpose: Purpose;
  /** Whether it may change the workspace's files, which by default it may. */
  readonly access?: Access;
  /** The tool and provider of an agent or a probe. */
  readonly route?: PreparedRoute;
  /** Holds the files that it is given by path, such as a prompt to read or a usage file to write. */
  readonly privateFolder?: string | undefined;
  /** It sets up or checks files that no change is in, and so may fill the package cache for later checks. */
  readonly isBaseline?: boolean | undefined;
}

export interface ExecResult extends ProcessResult {
  /** What the sandbox kept from it and which key allows that, if its output tells. */
  readonly denial?: string | undefined;
}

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

interface ShellRequest extends Pick<
  ExecRequest,
  'purpose' | 'env' | 'timeoutSeconds' | 'signal' | 'isBaseline'
> {
  /** A line from the user's own config. No placeholder is ever filled into one. */
  readonly line: string;
  readonly folder: RunFolder;
  /** The artifact in `folder` that gets its output. */
  readonly output: string;
  readonly input?: string;
}

export function runShell(
  workspace: Pick<Workspace, 'exec'>,
  { line, folder, output, input, ...request }: ShellRequest,
): Promise<ExecResult> {
  const file = folder.path(output);
  return folder.fill([output], () =>
    workspace.exec({
      ...request,
      command: shellCommand(line),
      stdin: input === undefined ? 'closed' : { data: input },
      files: { stdout: file, stderr: file },
    }),
  );
}

/** How a shell command failed, as the end of a sentence; `undefined` if it did not. */
export function shellFailure({ ending, exitCode, detail, denial }: ExecResult): string | undefined {
  if (ending === 'exited' && exitCode === 0) return undefined;
  const how = ending === 'exited' ? `exited with code ${exitCode}` : `failed: ${detail ?? ending}`;
  return denial === undefined ? how : `${how}; ${denial}`;
}

/** Resolves once the process and all that it started are gone. A failure is a result. */
async function exec(launcher: Launcher, site: Site, request: ExecRequest): Promise<ExecResult> {
  const { host, supervisor, secrets, journal } = launcher;
  const tool = request.route?.route.tool;
  // The Python release kept a hand-written command's output raw, but for what the config lists.
  const redactor = tool?.kind === 'command' ? secrets.listedRedactor : secrets.redactor;
  const unconfined = { ...site.place, ...request, redactor };
  const sandbox = await sandboxFor(host, tool);
  if (!sandbox) return supervisor.run(unconfined);

  const { runConfined } = await import('../sandbox/run-confined.js');
  const { purpose, access = 'edit', privateFolder } = request;
  const checkout = {
    dir: site.repository?.git.cwd ?? host.cwd,
    gitDir: site.repository?.commonDir,
  };
  const worktree = site.kind === 'worktree' ? site.dir : undefined;
  const isSetup = purpose === 'setup';
  const isClean = worktree !== undefined && isCleanWorktree(worktree);
  const role = { host, tool, isSetup, isClean, access, checkout, worktree, privateFolder };
  const warn = (message: string): void =>
    journal ? journal.warn(message, 'settings_moved') : host.onWarning?.(message);
  const { isBaseline } = request;
  return runConfined({ supervisor, sandbox, warn }, { ...role, isBaseline }, unconfined);
}

/** The router is not confined, so a link that an agent made must not choose what it reads or writes. */
export function refuseLinkOut(top: string, file: string): void {
  const names = path.relative(top, file).split(path.sep);
  if (names[0] === '..') return;
  for (const end of names.keys()) {
    const link = path.join(top, ...names.slice(0, end + 1));
    if (!storing(link, () => fs.lstatSync(link, { throwIfNoEntry: false }))?.isSymbolicLink())
      continue;
    const target = fs.existsSync(link)
      ? path.relative(fs.realpathSync(top), fs.realpathSync(link))
      : '..';
    if (!OUT_OF_BOUNDS.test(target)) continue;
    const advice = 'If the link is yours, give its target in the config instead';
    throw new RouterError(
      'usage',
      `${link} is a link out of what the sandbox may write. ${advice}`,
    );
  }
}
