// The one place where an agent, a probe, a check, a setup or a hook is started.
import type { Access, Place } from '@cli-router/core/internal';
import type { ProcessRequest, ProcessResult, Supervisor } from '@cli-router/engine/internal';
import type { Repository } from '@cli-router/git/internal';
import type { Host } from '../options/host.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { Secrets } from '../prepare/secrets.js';

export type Purpose = 'agent' | 'probe' | 'check' | 'setup' | 'hook';

/** What all the processes of one run or backlog are started with. */
export interface Launcher {
  /** Its `cwd` and `env` are those in which the router was started. */
  readonly host: Pick<Host, 'cwd' | 'env' | 'config' | 'unattended'>;
  readonly supervisor: Supervisor;
  readonly secrets: Secrets;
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
  extends Omit<ProcessRequest, keyof Place | 'redactor' | 'runsToEnd'>, Partial<Place> {
  readonly purpose: Purpose;
  /** Whether it may change the workspace's files, which by default it may. */
  readonly access?: Access;
  /** The tool and provider of an agent or a probe. */
  readonly route?: PreparedRoute;
  /** The router's own files that it is given by path, such as a prompt to read or a usage file to write. */
  readonly privateFiles?: readonly string[];
}

/** Resolves once the process and all that it started are gone. A failure is a result. */
export function exec(
  { supervisor, secrets }: Launcher,
  { place }: Site,
  request: ExecRequest,
): Promise<ProcessResult> {
  return supervisor.run({ ...place, ...request, redactor: secrets.redactor });
}
