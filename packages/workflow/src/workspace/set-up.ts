import fs from 'node:fs';
import path from 'node:path';
import { resolvePath, type Config, type Place } from '@cli-router/core/internal';
import { shellCommand } from '@cli-router/engine/internal';
import { type Repository } from '@cli-router/git/internal';
import { storing } from '@cli-router/store/internal';
import type { Launcher } from './exec.js';
import { shellFailure } from './shell.js';
import { worktreeAt } from './workspace.js';

type Project = Place & { readonly config: Config };

export interface SetUpRequest extends Launcher {
  readonly repository: Repository;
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
  request: SetUpRequest,
  top: string,
): Promise<string | undefined> {
  const { repository, host, signal, included, logFile } = request;
  const { place, exec } = worktreeAt(request, repository, top);
  storing(top, () => {
    // Git makes no folder for a subfolder that holds no files.
    fs.mkdirSync(place.cwd, { recursive: true });
    for (const name of included) copy(path.join(repository.git.cwd, name), path.join(top, name));
  });
  const { worktreeSetup } = host.config.defaults;
  if (worktreeSetup === undefined) return undefined;
  const result = await exec({
    purpose: 'setup',
    command: shellCommand(worktreeSetup),
    stdin: 'closed',
    files: { stdout: logFile, stderr: logFile },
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
