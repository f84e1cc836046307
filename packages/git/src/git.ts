import { devNull, tmpdir } from 'node:os';
import path from 'node:path';
import { oneLine, RouterError, type Environment } from '@cli-router/core/internal';
import {
  onAbort,
  type CapturedResult,
  type ProcessRequest,
  type Supervisor,
} from '@cli-router/engine/internal';
import { decodeFields, encodeNames } from './files.js';

/** Git streams a larger file in place of reading it whole, and a patch only names it. */
export const BIG_FILE_BYTES = 16 * 2 ** 20;

/** On Windows, `/dev/null` is a path in the checkout, where git-lfs would write its hooks. */
const NO_HOOKS = process.platform === 'win32' ? path.join(tmpdir(), 'cli-router-hooks') : devNull;

/** The hooks that our calls can set off. Recent git takes hooks from its config too, whatever `hooksPath` says. */
const HOOK_EVENTS = [
  'reference-transaction',
  'post-index-change',
  'post-checkout',
  'post-merge',
  'pre-auto-gc',
  'pre-push',
];

/** These turn off the hooks, daemons and caches that would act on our private indexes and worktrees. */
const SETTINGS = [
  `core.hooksPath=${NO_HOOKS}`,
  ...HOOK_EVENTS.map((event) => `hook.${event}.enabled=false`),
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.safecrlf=false',
  'core.ignoreStat=false',
  `core.bigFileThreshold=${BIG_FILE_BYTES}`,
  'core.packedGitWindowSize=16m',
  'core.packedGitLimit=64m',
  'pack.compression=1',
  'gc.auto=0',
  'maintenance.auto=false',
];

/** Set when the router is started from a git hook, and wrong for any other worktree. */
const INHERITED = {
  GIT_DIR: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
};

/** We read git's messages, and say for ourselves how each path is to be matched. */
const FIXED = {
  LC_ALL: 'C',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: undefined,
  GIT_GLOB_PATHSPECS: undefined,
  GIT_NOGLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
};

/** For an agent or a check in a worktree: its git must never find another checkout around it. */
export function worktreeEnvironment(env: Environment, top: string): Environment {
  const ceilings = [path.dirname(top), env.GIT_CEILING_DIRECTORIES].filter(Boolean);
  return { ...env, ...INHERITED, GIT_CEILING_DIRECTORIES: ceilings.join(path.delimiter) };
}

/** After a stop, git is still needed to save the work, so a call gets this long to finish. */
const GRACE_MS = 3000;
const SLOW_MS = 5000;

export interface CallWatch {
  /** Once it aborts, any call that takes more than a few seconds is ended. */
  readonly signal?: AbortSignal | undefined;
  /** Told of a call that has taken five seconds, and is still running. */
  readonly onSlow?: ((command: string) => void) | undefined;
}

/** What every call of a `Git`, and of those made from it, has in common. */
export interface GitHost extends CallWatch {
  readonly supervisor: Supervisor;
  readonly env: Environment;
  /** A git folder with no config, which stands in for that of each nested repository. */
  readonly blankDir?: string;
  /** @internal What `askOnce` has heard. */
  readonly answers?: Map<string, string | undefined>;
}

export interface GitOptions {
  readonly env?: Environment | undefined;
  readonly input?: string;
  /** Each as `name=value`. */
  readonly settings?: readonly string[];
  /** Exit codes other than 0 that are an answer rather than a failure. */
  readonly accept?: readonly number[];
  /** If the router is killed, git is left to finish, and so leaves no lock or half-done work. */
  readonly runsToEnd?: boolean;
}

/** Git in one folder. */
export class Git {
  readonly cwd: string;
  readonly #host: GitHost & Required<Pick<GitHost, 'answers'>>;
  readonly #fixed: Pick<GitOptions, 'env' | 'settings'>;

  constructor(host: GitHost, cwd: string, fixed: Pick<GitOptions, 'env' | 'settings'> = {}) {
    this.#host = { answers: new Map(), ...host };
    this.cwd = cwd;
    this.#fixed = fixed;
  }

  /** Marks its processes; see `awaitLeftovers`. */
  get supervisorId(): string {
    return this.#host.supervisor.id;
  }

  /** The git folder of this checkout, which has its HEAD and its index. */
  async gitDir(): Promise<string> {
    return this.#fixed.env?.GIT_DIR ?? this.run(['rev-parse', '--absolute-git-dir']);
  }

  /** With `gitDir`, git does not look for the repository, whatever becomes of `.git` in `cwd`. */
  in(cwd: string, gitDir?: string): Git {
    const env = gitDir === undefined ? {} : { GIT_DIR: gitDir, GIT_WORK_TREE: cwd };
    return new Git(this.#host, cwd, { env });
  }

  /** The same git, with more variables and settings for every call. */
  with(env: Environment, settings: readonly string[] = []): Git {
    return new Git(this.#host, this.cwd, {
      env: { ...this.#fixed.env, ...env },
      settings: [...(this.#fixed.settings ?? []), ...settings],
    });
  }

  /** The same git, where an agent may have written the config of a submodule or a nested repository. */
  distrustingNested(blankDir: string): Git {
    return new Git({ ...this.#host, blankDir }, this.cwd, this.#fixed);
  }

  /** Git in a submodule or a nested repository, whose git folder is `gitDir`. */
  nested(cwd: string, gitDir: string): Git {
    const { blankDir } = this.#host;
    const inner = this.in(cwd, gitDir);
    if (blankDir === undefined) return inner;
    // Git then takes its refs from `gitDir`, but no filter or other program to run.
    return inner.with({
      GIT_COMMON_DIR: blankDir,
      GIT_OBJECT_DIRECTORY: path.join(gitDir, 'objects'),
    });
  }

  watched(watch: CallWatch): Git {
    return new Git({ ...this.#host, ...watch }, this.cwd, this.#fixed);
  }

  /** Its output, without the final line break. */
  async run(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.capture(args, options)).stdout.toString().replace(/\n$/, '');
  }

  /** The output of a command that was given `-z`. */
  async list(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return decodeFields((await this.capture(args, options)).stdout).filter(Boolean);
  }

  /** Its output; `undefined` if git says no. A git that is cut short has said nothing, and throws. */
  async ask(args: readonly string[]): Promise<string | undefined> {
    const { exitCode, stdout } = await this.capture(args, { accept: [1, 128] });
    return exitCode === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
  }

  /** `ask`, where the first answer will do for as long as the repository is open. */
  async askOnce(args: readonly string[]): Promise<string | undefined> {
    const { answers } = this.#host;
    const key = JSON.stringify([this.cwd, args]);
    if (!answers.has(key)) answers.set(key, await this.ask(args));
    return answers.get(key);
  }

  capture(args: readonly string[], options: GitOptions = {}): Promise<CapturedResult> {
    return this.#call(args, options, (request) => this.#host.supervisor.capture(request));
  }

  /** Appends its output to a file, however long it is. */
  async save(
    args: readonly string[],
    file: string,
    redactor?: ProcessRequest['redactor'],
  ): Promise<void> {
    await this.#call(args, {}, async (request) => {
      const errors: Buffer[] = [];
      const result = await this.#host.supervisor.run({
        ...request,
        redactor,
        files: { stdout: file, stderr: devNull },
        onOutput: (stream, chunk) => stream === 'stderr' && errors.push(chunk),
      });
      return { ...result, stdout: Buffer.of(), stderr: Buffer.concat(errors) };
    });
  }

  async #call(
    args: readonly string[],
    { env, input, settings = [], accept = [], runsToEnd }: GitOptions,
    start: (request: ProcessRequest) => Promise<CapturedResult>,
  ): Promise<CapturedResult> {
    const [command = ''] = args;
    const all = [...SETTINGS, ...(this.#fixed.settings ?? []), ...settings];
    const result = await watchCall(this.#host, command, (signal) =>
      start({
        command: ['git', ...all.flatMap((setting) => ['-c', setting]), ...args],
        cwd: this.cwd,
        env: { ...this.#host.env, ...INHERITED, ...FIXED, ...this.#fixed.env, ...env },
        stdin: input === undefined ? 'closed' : { data: encodeNames(input) },
        signal,
        runsToEnd,
        isTame: true,
      }),
    );
    if (result.ending === 'exited' && [0, ...accept].includes(result.exitCode)) return result;
    throw new GitError(command, result);
  }
}

export class GitError extends RouterError {
  /** `aborted` if the call was ended because the caller's signal asked for it. */
  readonly ending: CapturedResult['ending'];

  constructor(command: string, { ending, detail, stderr, exitCode }: CapturedResult) {
    const reason = detail ?? (oneLine(stderr.toString(), 500) || `exit code ${exitCode}`);
    super(
      'git',
      `git ${command} ${ending === 'aborted' ? 'was interrupted' : `failed: ${reason}`}`,
    );
    this.ending = ending;
  }
}

/** Runs a call with the signal that ends it. */
async function watchCall<Result>(
  { signal, onSlow }: CallWatch,
  command: string,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const end = new AbortController();
  const timers = [setTimeout(() => onSlow?.(command), SLOW_MS)];
  const startGrace = (): void => void timers.push(setTimeout(() => end.abort(), GRACE_MS));
  const stopListening = onAbort(signal, startGrace);
  try {
    return await call(end.signal);
  } finally {
    stopListening();
    timers.forEach(clearTimeout);
  }
}
