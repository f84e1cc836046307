// The one place where an agent, a probe, a check, a setup or a hook is started.
import type { Access, Place } from '@cli-router/core/internal';
import type { ProcessRequest, ProcessResult, Supervisor } from '@cli-router/engine/internal';
import type { Repository } from '@cli-router/git/internal';
import type { Host } from '../options/host.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Secrets } from '../prepare/secrets.js';
import { sandboxFor, type SandboxHost } from '../sandbox/choose.js';

export type Purpose = 'agent' | 'probe' | 'check' | 'setup' | 'hook';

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
export interface Site {
  /** A worktree has its private repository in `.git`, which borrows the objects of `repository`. */
  readonly kind: 'checkout' | 'worktree';
  /** The top of its files. Where git is not used, that is the folder in which the router was started. */
  readonly dir: string;
  /** What stands here for the folder and environment in which the router was started. */
  readonly place: Place;
  /** The user's repository; `undefined` where git is not used. */
  readonly repository: Repository | undefined;
}

export interface ExecRequest
  extends
    Omit<ProcessRequest, keyof Place | 'redactor' | 'runsToEnd' | 'confinement'>,
    Partial<Place> {
  readonly purpose: Purpose;
  /** Whether it may change the workspace's files, which by default it may. */
  readonly access?: Access;
  /** The tool and provider of an agent or a probe. */
  readonly route?: PreparedRoute;
  /** Holds the files that it is given by path, such as a prompt to read or a usage file to write. */
  readonly privateFolder?: string | undefined;
}

export interface ExecResult extends ProcessResult {
  /** What the sandbox kept from it and which key allows that, if its output tells. */
  readonly denial?: string | undefined;
}

/** Resolves once the process and all that it started are gone. A failure is a result. */
export async function exec(
  launcher: Launcher,
  site: Site,
  request: ExecRequest,
): Promise<ExecResult> {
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
  const role = { host, tool, isSetup, access, checkout, worktree, privateFolder };
  const warn = (message: string): void =>
    journal ? journal.warn(message, 'settings_moved') : host.onWarning?.(message);
  return runConfined({ supervisor, sandbox, warn }, role, unconfined);
}
