// The user's untracked files that are copied into a worktree, and never committed from there.
import fs from 'node:fs';
import path from 'node:path';
import { resolvePath, type Config, type Place } from '@cli-router/core/internal';
import { occupant, statOf, type Repository } from '@cli-router/git/internal';
import { storing } from '@cli-router/store/internal';

/** What agent CLIs read for their instructions. None of these holds a permission or a hook. */
const INSTRUCTIONS = [
  ...['AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md', 'CLAUDE.local.md', 'GEMINI.md', 'QWEN.md'],
  ...['.claude/CLAUDE.md', '.claude/rules', '.cursorrules', '.cursor/rules'],
  ...['.github/copilot-instructions.md', '.github/instructions'],
];

/** A file's path from the top of the repository; `undefined` if it lies outside. */
export function pathInTree({ prefix }: Repository, place: Place, file: string): string | undefined {
  const relative = path.join(prefix, path.relative(place.cwd, resolvePath(file, place)));
  const parts = relative.split(path.sep);
  return parts[0] === '..' || path.isAbsolute(relative) ? undefined : parts.join('/');
}

/** The untracked files and folders that `worktree_include` names, from the top. */
export async function includedFiles(
  repository: Repository,
  host: Place & { readonly config: Config },
): Promise<string[]> {
  const pathspecs = host.config.defaults.worktreeInclude
    .flatMap((pattern) => pathInTree(repository, host, pattern) ?? [])
    .map((glob) => `:(glob)${glob}`);
  return pathspecs.length === 0 ? [] : untracked(repository, ['--directory', '--', ...pathspecs]);
}

/** The untracked instruction files at the top, and in the folder in which the router was started. */
export async function instructionFiles(repository: Repository): Promise<string[]> {
  const pathspecs = [...new Set(['', repository.prefix])]
    .flatMap((folder) => INSTRUCTIONS.map((name) => folder + name))
    .filter((name) => statOf(repository.git.cwd, name))
    .map((name) => `:(literal)${name}`);
  return pathspecs.length === 0 ? [] : untracked(repository, ['--', ...pathspecs]);
}

/** The `node_modules` folders of the user's checkout. */
export async function installedModules(repository: Repository): Promise<string[]> {
  const ignored = await untracked(repository, ['--ignored', '--exclude-standard', '--directory']);
  return ignored.filter((name) => path.posix.basename(name) === 'node_modules');
}

/** Copies files and folders from one top to another. A link that is named is followed; one in a folder is not. */
export function copyFiles(names: readonly string[], from: string, to: string): void {
  for (const name of names.filter((file) => fs.existsSync(path.join(from, file)))) {
    const target = path.join(to, name);
    storing(target, () => {
      // Never through a link that an agent has put on the way.
      const taken = occupant(to, name);
      if (taken !== undefined) fs.rmSync(path.join(to, taken), { recursive: true });
      const mode = fs.constants.COPYFILE_FICLONE;
      const source = fs.realpathSync(path.join(from, name));
      fs.cpSync(source, target, { recursive: true, verbatimSymlinks: true, mode });
    });
  }
}

async function untracked({ git }: Repository, args: readonly string[]): Promise<string[]> {
  const names = await git.list(['ls-files', '-z', '--others', ...args]);
  return names.map((name) => name.replace(/\/$/, ''));
}
