import type { Environment } from '@cli-router/core/internal';
import type { Git } from './git.js';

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

export interface CommitOptions {
  readonly parent?: string | undefined;
  readonly message?: string;
  /** The router's own by default. */
  readonly identity?: Environment;
}

/** `undefined` before the first commit. */
export function headOf(git: Git): Promise<string | undefined> {
  return git.ask(['rev-parse', '--verify', 'HEAD']);
}

/** The tree of a commit or a snapshot, as it would be committed. */
export function treeOf(git: Git, id: string): Promise<string> {
  return git.run(['rev-parse', '--verify', `${id}^{tree}`]);
}

export function emptyTree(git: Git): Promise<string> {
  return git.run(['mktree'], { input: '' });
}

/** Commits a tree or a snapshot. No branch moves, and no hook runs. */
export function commitTree(git: Git, tree: string, options: CommitOptions = {}): Promise<string> {
  const { parent, message = 'The tree as it stood', identity = ROUTER_IDENTITY } = options;
  const args = [
    'commit-tree',
    '--no-gpg-sign',
    ...(parent ? ['-p', parent] : []),
    `${tree}^{tree}`,
  ];
  return git.run(args, { input: `${message.replaceAll('\0', '')}\n`, env: identity });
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
