import type { Git } from './git.js';

/** `undefined` if there is no such branch. */
export function branchTip(git: Git, name: string): Promise<string | undefined> {
  return git.ask(['rev-parse', '--verify', `refs/heads/${name}`]);
}

/**
 * Makes a branch, and returns its name. That gets a number if it is taken, and dashes for slashes
 * if a branch has the name of one of its folders, which git does not allow.
 */
export async function addBranch(git: Git, wanted: string, commit: string): Promise<string> {
  const taken = await branchNames(git);
  const stem = taken.some((name) => wanted.startsWith(`${name}/`))
    ? wanted.replaceAll('/', '-')
    : wanted;
  for (let n = 1; ; n++) {
    const name = n === 1 ? stem : `${stem}.${n}`;
    if (taken.some((other) => other.startsWith(`${name}/`))) continue;
    try {
      await git.run(['update-ref', `refs/heads/${name}`, commit, '']);
      return name;
    } catch (error) {
      if ((await branchTip(git, name)) === undefined) throw error;
    }
  }
}

/** Moves a branch only if it is still at `from`. `false` if it is not. */
export async function moveBranch(
  git: Git,
  name: string,
  { from, to }: { readonly from: string; readonly to: string },
): Promise<boolean> {
  try {
    await git.run(['update-ref', `refs/heads/${name}`, to, from]);
    return true;
  } catch (error) {
    if ((await branchTip(git, name)) !== from) return false;
    throw error;
  }
}

/** The folder in which a branch is checked out; `undefined` if it is in none. */
export async function checkoutOfBranch(git: Git, name: string): Promise<string | undefined> {
  const dir = await git.run(['for-each-ref', '--format=%(worktreepath)', `refs/heads/${name}`]);
  return dir || undefined;
}

/** Git refuses if the branch is checked out. */
export async function deleteBranch(git: Git, name: string): Promise<void> {
  if ((await branchTip(git, name)) !== undefined) await git.run(['branch', '-D', '--', name]);
}

async function branchNames(git: Git): Promise<string[]> {
  const names = await git.run(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads']);
  return names.split('\n').filter(Boolean);
}
