// What no change may hold, whatever its checks say.
import path from 'node:path';
import {
  changedEntries,
  listAbout,
  readFileAt,
  type Change,
  type Git,
} from '@cli-router/git/internal';
import { isCode, isTestFile } from '../project/file-kinds.js';
import { listFiles } from '../state/failure.js';

const LINK = '120000';

interface Guard {
  readonly description: string;
  /** The files that break it. */
  readonly find: (git: Git, change: Change) => Promise<string[]>;
  readonly problem: (files: string) => string;
}

const GUARDS: readonly Guard[] = [
  {
    description: 'no conflict markers are left',
    find: filesWithNewMarkers,
    problem: (files) => `git's conflict markers are in ${files}`,
  },
  {
    description: 'no new link leads out of the repository',
    find: linksThatLeave,
    problem: (files) => `these links lead out of the repository, and must be removed: ${files}`,
  },
];

/** The first guard that a change breaks, if it breaks one. */
export async function brokenGuard(
  git: Git,
  change: Change,
): Promise<{ description: string; problem: string } | undefined> {
  for (const { description, find, problem } of change.from === change.to ? [] : GUARDS) {
    const files = await find(git, change);
    if (files.length > 0) return { description, problem: problem(listFiles(files)) };
  }
  return undefined;
}

async function filesWithNewMarkers(git: Git, { from, to }: Change): Promise<string[]> {
  const search = ['diff-tree', '-r', '-z', '--name-only', '--no-textconv', '-G^(<{7}|>{7}) '];
  const count = async (tree: string, file: string): Promise<number> =>
    (await readFileAt(git, tree, file))?.toString().match(/^(?:<{7}|>{7}) /gm)?.length ?? 0;
  const files: string[] = [];
  for (const file of await listAbout(git, [from, to], [...search, from, to, '--'])) {
    // A test of a merge tool has such data on purpose.
    const isTestData = isTestFile(file) && !isCode(file);
    if (!isTestData && (await count(to, file)) > (await count(from, file))) files.push(file);
  }
  return files;
}

async function linksThatLeave(git: Git, change: Change): Promise<string[]> {
  const files: string[] = [];
  for (const { path: file, after } of await changedEntries(git, change)) {
    if (after.mode !== LINK) continue;
    const target = await git.run(['cat-file', 'blob', after.id]);
    const [first] = path.posix.join(path.posix.dirname(file), target).split('/');
    if (path.win32.isAbsolute(target) || first === '..' || first === '.git') files.push(file);
  }
  return files;
}
