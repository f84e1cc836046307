import {
  changedFiles,
  ignoredAt,
  isIgnoreFile,
  reversed,
  without,
  type Change,
  type Git,
} from '@cli-router/git/internal';

/**
 * The change that takes this one back. Files that only look new, because it took them out of
 * `.gitignore`, are the user's and stay.
 */
export async function takingBack(git: Git, change: Change): Promise<Change> {
  const files = await changedFiles(git, change);
  if (!files.some(({ path }) => isIgnoreFile(path))) return reversed(change);
  const added = files.flatMap(({ path, status }) => (status === 'added' ? path : []));
  return reversed(await without(git, change, await ignoredAt(git, change.from, added)));
}
