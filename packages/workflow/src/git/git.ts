import path from 'node:path';
import { oneLine, RouterError, type Environment } from '@cli-router/core';
import type { ProcessRequest, Supervisor } from '@cli-router/engine';

/** Hooks and daemons have no business with our private indexes and worktrees. */
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.safecrlf=false',
];

/** Set when the router is started from a git hook, and wrong for any other worktree. */
const INHERITED = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** For an agent or a check in a worktree: its git must never find the user's checkout around it. */
export function worktreeEnvironment(env: Environment, top: string): Environment {
  const ceilings = [path.dirname(top), env.GIT_CEILING_DIRECTORIES].filter(Boolean);
  return { ...env, ...INHERITED, GIT_CEILING_DIRECTORIES: ceilings.join(path.delimiter) };
}

export interface GitOptions extends Pick<ProcessRequest, 'files' | 'redactor'> {
  readonly env?: Environment | undefined;
  readonly input?: string;
  /** Each as `name=value`. */
  readonly settings?: readonly string[];
  /** Exit codes other than 0 that are an answer rather than a failure. */
  readonly accept?: readonly number[];
}

/** Git in one folder. Its commands are never cancelled: a checkout cut in half would lose work. */
export class Git {
  readonly cwd: string;
  readonly #supervisor: Supervisor;
  readonly #env: Environment;

  constructor(supervisor: Supervisor, cwd: string, env: Environment, gitDir?: string) {
    this.#supervisor = supervisor;
    this.cwd = cwd;
    this.#env = { ...env, ...INHERITED, ...(gitDir && { GIT_DIR: gitDir, GIT_WORK_TREE: cwd }) };
  }

  /** With `gitDir`, git does not look for the repository, whatever becomes of `.git` in `cwd`. */
  in(cwd: string, gitDir?: string): Git {
    return new Git(this.#supervisor, cwd, this.#env, gitDir);
  }

  /** Its output, without the final line break. */
  async run(args: readonly string[], options: GitOptions = {}): Promise<string> {
    const { env, input, settings = [], accept = [], files, redactor } = options;
    const request: ProcessRequest = {
      command: [
        'git',
        ...[...SETTINGS, ...settings].flatMap((setting) => ['-c', setting]),
        ...args,
      ],
      cwd: this.cwd,
      env: { ...this.#env, LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', ...env },
      stdin: input === undefined ? 'closed' : { data: input },
      runsToEnd: true,
    };
    const result = files
      ? { ...(await this.#supervisor.run({ ...request, files, redactor })), stdout: '', stderr: '' }
      : await this.#supervisor.capture(request);
    if (result.ending === 'exited' && [0, ...accept].includes(result.exitCode)) {
      return result.stdout.toString().replace(/\n$/, '');
    }
    const reason =
      result.detail ?? (oneLine(result.stderr.toString(), 500) || `exit code ${result.exitCode}`);
    throw new RouterError('git', `git ${args[0] ?? ''} failed: ${reason}`);
  }

  /** The output of a command that was given `-z`. */
  async list(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.run(args, options)).split('\0').filter(Boolean);
  }

  /** Its output; `undefined` if it failed. */
  async ask(args: readonly string[]): Promise<string | undefined> {
    return this.run(args).catch(() => undefined);
  }
}
