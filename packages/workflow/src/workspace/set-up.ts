import fs from 'node:fs';
import path from 'node:path';
import { resolvePath, type Config, type Environment, type Place } from '@cli-router/core/internal';
import { shellCommand, type Supervisor } from '@cli-router/engine/internal';
import { worktreeEnvironment, type Repository } from '@cli-router/git/internal';
import { storing } from '@cli-router/store/internal';
import { shellFailure } from '../context/shell.js';
import { Secrets } from '../prepare/secrets.js';

type Project = Place & { readonly config: Config };

export interface SetUpRequest {
  readonly repository: Repository;
  readonly host: Project;
  readonly supervisor: Supervisor;
  readonly signal?: AbortSignal | undefined;
  /** What `includedFiles` found. */
  readonly included: readonly string[];
  /** Gets the output of `worktree_setup`. */
  readonly logFile: string;
}

/** A file's path from the top of the repository; `undefined` if it lies outside. */
export function pathInTree({ prefix }: Repository, place: Place, file: string): string | undefined {
  const relative = path.join(prefix, path.relative(place.cwd, resolvePath(file, place)));
  const parts = relative.split(path.sep);
  return parts[0] === '..' || path.isAbsolute(relative) ? undefined : parts.join('/');
}

/** What stands, in a worktree, for the folder and environment in which the router was started. */
export function placeInWorktree({ prefix }: Repository, env: Environment, top: string): Place {
  return { cwd: path.resolve(top, prefix), env: worktreeEnvironment(env, top) };
}

/** The untracked files and folders that `worktree_include` names, from the top. */
export async function includedFiles(repository: Repository, host: Project): Promise<string[]> {
  const globs = host.config.defaults.worktreeInclude.flatMap(
    (pattern) => pathInTree(repository, host, pattern) ?? [],
  );
  if (globs.length === 0) return [];
  const pathspecs = globs.map((glob) => `:(glob)${glob}`);
  const args = ['ls-files', '-z', '--others', '--directory', '--', ...pathspecs];
  return (await repository.git.list(args)).map((name) => name.replace(/\/$/, ''));
}

/** Copies the included files and runs `worktree_setup`. Returns how that failed, if it did. */
export async function setUpWorktree(
  { repository, host, supervisor, signal, included, logFile }: SetUpRequest,
  top: string,
): Promise<string | undefined> {
  const place = placeInWorktree(repository, host.env, top);
  storing(top, () => {
    // Git makes no folder for a subfolder that holds no files.
    fs.mkdirSync(place.cwd, { recursive: true });
    for (const name of included) copy(path.join(repository.git.cwd, name), path.join(top, name));
  });
  const { worktreeSetup } = host.config.defaults;
  if (worktreeSetup === undefined) return undefined;
  const result = await supervisor.run({
    ...place,
    command: shellCommand(worktreeSetup),
    stdin: 'closed',
    files: { stdout: logFile, stderr: logFile },
    redactor: new Secrets(host.config, host.env).redactor,
    signal,
  });
  return shellFailure(result);
}

/** A link that is named is followed, as it may lead out of the project; those in a folder stay links. */
function copy(from: string, to: string): void {
  if (!fs.existsSync(from)) return;
  fs.rmSync(to, { recursive: true, force: true });
  const mode = fs.constants.COPYFILE_FICLONE;
  fs.cpSync(fs.realpathSync(from), to, { recursive: true, verbatimSymlinks: true, mode });
}
