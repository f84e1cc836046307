import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import { indexEntries, SUBMODULE } from './entries.js';
import { encodeNames, move, occupant, statOf } from './files.js';
import type { Git } from './git.js';

/** Git in a submodule or a nested repository; `undefined` if none is checked out there. */
export function submoduleAt(git: Git, name: string): Git | undefined {
  const link = `${name}/.git`;
  // No process can be started in a folder whose name is not text.
  if (occupant(git.cwd, link) !== link || !isUtf8(encodeNames(name))) return undefined;
  const dir = path.join(git.cwd, name);
  return git.nested(dir, gitDirOf(dir));
}

/** `.git` is the folder itself, or a file that says where that is. */
function gitDirOf(dir: string): string {
  const link = path.join(dir, '.git');
  const text = statOf(link)?.isFile() ? fs.readFileSync(link, 'utf8') : '';
  return path.resolve(dir, /^gitdir: (.+)/.exec(text)?.[1] ?? link);
}

/** The submodules in the index that `git` uses. */
export async function submodulePaths(git: Git): Promise<string[]> {
  const entries = await indexEntries(git);
  return entries.filter((entry) => entry.mode === SUBMODULE).map((entry) => entry.path);
}

/** Copies a commit from one repository to another. With `ref`, it is held there. */
export async function copyCommit(from: Git, to: Git, id: string, ref?: string): Promise<boolean> {
  const flags = ['--quiet', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head'];
  const fetcher = to.with({}, ['protocol.file.allow=always', 'protocol.version=2']);
  const fetched = await fetcher.ask(['fetch', ...flags, from.cwd, ref ? `+${id}:${ref}` : id]);
  // Git passes over a commit of a shallow clone with no more than a warning.
  return (
    fetched !== undefined && (await to.ask(['rev-parse', '--verify', ref ?? id])) !== undefined
  );
}

/** Where a commit that was made in a submodule is kept. */
export interface KeptCommit {
  readonly submodule: string;
  readonly commit: string;
  /** The folder of the repository that now has it. */
  readonly repository: string;
}

interface Shelf {
  /** Git in the user's checkout. */
  readonly git: Git;
  readonly dir: string;
  /** The folders that go with the worktree. A repository that lies elsewhere is not ours to move. */
  readonly takesFrom: readonly string[];
}

/**
 * A worktree's submodules have repositories of their own, which go when it does. This gives the
 * commits that only they have to the same submodules of `home`, or else moves them to `shelf`.
 */
export async function keepSubmoduleCommits(
  worktree: Git,
  home: Git | undefined,
  shelf: Shelf,
): Promise<KeptCommit[]> {
  const kept: KeptCommit[] = [];
  for (const submodule of await submodulePaths(worktree)) {
    const inner = submoduleAt(worktree, submodule);
    // A repository that is all inside the worktree is kept with its files.
    if (!inner || statOf(inner.cwd, '.git')?.isDirectory()) continue;
    const twin = home && submoduleAt(home, submodule);
    for (const nested of await keepSubmoduleCommits(inner, twin, shelf))
      kept.push({ ...nested, submodule: `${submodule}/${nested.submodule}` });
    for (const commit of await unpushedTips(inner)) {
      if (twin && (await copyCommit(inner, twin, commit, `refs/cli-router/kept/${commit}`))) {
        kept.push({ submodule, commit, repository: twin.cwd });
        continue;
      }
      const repository = await shelve(gitDirOf(inner.cwd), commit, shelf);
      if (repository !== undefined) kept.push({ submodule, commit, repository });
      break;
    }
  }
  return kept;
}

async function unpushedTips(git: Git): Promise<string[]> {
  const range = ['HEAD', '--branches', '--not', '--remotes'];
  const unpushed = await git.ask(['rev-list', '--parents', ...range]);
  const lines = (unpushed ? unpushed.split('\n') : []).map((line) => line.split(' '));
  const parents = new Set(lines.flatMap((ids) => ids.slice(1)));
  return lines.map(([id = '']) => id).filter((id) => !parents.has(id));
}

async function shelve(gitDir: string, commit: string, shelf: Shelf): Promise<string | undefined> {
  const real = fs.realpathSync(gitDir);
  if (!shelf.takesFrom.some((dir) => real.startsWith(dir + path.sep))) return undefined;
  const wanted = path.join(shelf.dir, commit);
  const target = statOf(wanted) ? `${wanted}.${Date.now()}` : wanted;
  storing(target, () => move(real, target));
  const config = path.join(target, 'config');
  if (statOf(config)?.isFile())
    await shelf.git.run(['config', '--file', config, '--unset', 'core.worktree'], { accept: [5] });
  return target;
}
