import type { Environment } from '@cli-router/core/internal';
import type { Git } from './git.js';
import { knownLayers, SNAPSHOT_MESSAGE, type Layers } from './snapshot.js';

const ROUTER_IDENTITY: Environment = {
  GIT_AUTHOR_NAME: 'CLI-Router',
  GIT_AUTHOR_EMAIL: 'cli-router@localhost',
  GIT_COMMITTER_NAME: 'CLI-Router',
  GIT_COMMITTER_EMAIL: 'cli-router@localhost',
};

/** With a fixed date too, the same content always makes the same commit. */
export const FIXED_IDENTITY: Environment = {
  ...ROUTER_IDENTITY,
  GIT_AUTHOR_DATE: '@0 +0000',
  GIT_COMMITTER_DATE: '@0 +0000',
};

interface CommitOptions {
  readonly parent?: string | undefined;
  readonly message?: string;
  /** The router's own by default. */
  readonly identity?: Environment;
}

/** `undefined` before the first commit. */
export function headOf(git: Git): Promise<string | undefined> {
  return git.ask(['rev-parse', '--verify', 'HEAD']);
}

export async function emptyTree(git: Git): Promise<string> {
  // If git has refused, the second call throws its reason.
  return (await git.askOnce(['mktree'])) ?? git.run(['mktree']);
}

/** Commits a tree or a snapshot. No branch moves, and no hook runs. */
export async function commitTree(
  git: Git,
  tree: string,
  options: CommitOptions = {},
): Promise<string> {
  const { parent, message = 'The tree as it stood', identity = ROUTER_IDENTITY } = options;
  const args = [
    'commit-tree',
    '--no-gpg-sign',
    ...(parent ? ['-p', parent] : []),
    `${tree}^{tree}`,
  ];
  const commit = await git.run(args, { input: `${message.replaceAll('\0', '')}\n`, env: identity });
  const layers = knownLayers.peek([tree]);
  if (layers) knownLayers.set([commit], { tree: layers.tree, exact: undefined, committed: true });
  return commit;
}

/** Makes the snapshot that has these layers. */
export async function joinLayers(git: Git, { tree, exact }: Layers): Promise<string> {
  const identity = FIXED_IDENTITY;
  const parent = exact && (await commitTree(git, exact, { identity }));
  const id = parent
    ? await commitTree(git, tree, { parent, message: SNAPSHOT_MESSAGE, identity })
    : tree;
  knownLayers.set([id], { tree, exact });
  return id;
}

/** The identity for a commit in the user's name; the router's, if git does not know who they are. */
export async function userIdentity(git: Git): Promise<Environment> {
  const known = await Promise.all(
    ['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT'].map((name) => git.ask(['var', name])),
  );
  return known.includes(undefined) ? ROUTER_IDENTITY : {};
}

export async function isAncestor(git: Git, ancestor: string, of: string): Promise<boolean> {
  const args = ['merge-base', '--is-ancestor', ancestor, of];
  return (await git.capture(args, { accept: [1] })).exitCode === 0;
}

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

/** Carries out lines for `update-ref --stdin`, all or none. */
export async function updateRefs(git: Git, orders: readonly string[]): Promise<void> {
  if (orders.length === 0) return;
  const settings = ['core.logAllRefUpdates=false'];
  await git.run(['update-ref', '--stdin'], { input: orders.join(''), settings, runsToEnd: true });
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
