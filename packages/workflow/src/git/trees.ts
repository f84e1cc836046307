// Work on git's objects alone: nothing here touches a file, an index or a ref of the user's.
import type { Environment } from '@cli-router/core';
import type { ChangeSummary } from '@cli-router/store';
import type { Git, GitOptions } from './git.js';

export interface Change {
  readonly from: string;
  readonly to: string;
}

export const ROUTER_IDENTITY: Environment = {
  GIT_AUTHOR_NAME: 'CLI-Router',
  GIT_AUTHOR_EMAIL: 'cli-router@localhost',
  GIT_COMMITTER_NAME: 'CLI-Router',
  GIT_COMMITTER_EMAIL: 'cli-router@localhost',
};

/** `undefined` before the first commit. */
export function headOf(git: Git): Promise<string | undefined> {
  return git.ask(['rev-parse', '--verify', 'HEAD']);
}

/** Git prunes a tree that no commit holds after two weeks. */
export async function areStored(git: Git, trees: readonly string[]): Promise<boolean> {
  const found = await Promise.all(trees.map((tree) => git.ask(['cat-file', '-e', tree])));
  return !found.includes(undefined);
}

export function commitTree(
  git: Git,
  tree: string,
  options: {
    readonly parent?: string | undefined;
    readonly message?: string;
    readonly identity?: Environment;
  },
): Promise<string> {
  const { parent, message = 'The tree as it stood', identity = ROUTER_IDENTITY } = options;
  const args = ['commit-tree', '--no-gpg-sign', ...(parent ? ['-p', parent] : []), tree];
  return git.run(args, { input: `${message}\n`, env: identity });
}

/** Applies a change to another tree with git's own three-way merge, renames and all. */
export async function mergeChange(
  git: Git,
  { from, to }: Change,
  onto: string,
): Promise<{ tree: string } | { clashes: string[] }> {
  if (from === onto || to === onto) return { tree: to };
  if (from === to) return { tree: onto };
  const parent = await commitTree(git, from, {});
  const sides = await Promise.all([onto, to].map((tree) => commitTree(git, tree, { parent })));
  const args = ['merge-tree', '--write-tree', '--name-only', '-z', ...sides];
  const [tree = '', ...rest] = (await git.run(args, { accept: [1] })).split('\0');
  // A clean merge prints the tree alone. A clash adds its files, an empty field, then messages.
  if (rest.length <= 1) return { tree };
  const clashes = rest.slice(0, rest.indexOf('')).map((file) => file.replace(/~[\da-f]{40,}$/, ''));
  return { clashes: clashes.length > 0 ? clashes : await changedPaths(git, { from, to }) };
}

/** With `filter`, only the added files. */
export function changedPaths(git: Git, change: Change, filter?: 'A'): Promise<string[]> {
  return git.list(
    diffArgs(change, '-z', '--name-only', ...(filter ? [`--diff-filter=${filter}`] : [])),
  );
}

export async function summarise(git: Git, change: Change): Promise<ChangeSummary> {
  const lines =
    change.from === change.to ? [] : await git.list(diffArgs(change, '-z', '--numstat'));
  const rows = lines.map((line) => line.split('\t'));
  // A binary file has dashes for its counts.
  const total = (column: number): number =>
    rows.reduce((sum, row) => sum + (Number(row[column]) || 0), 0);
  return {
    files: rows.map((row) => row.slice(2).join('\t')),
    insertions: total(0),
    deletions: total(1),
  };
}

export async function writePatch(git: Git, change: Change, output: GitOptions): Promise<void> {
  await git.run(diffArgs(change, '--patch', '--binary', '--find-renames'), output);
}

/** A change less its part in some files. `indexFile` is scratch space. */
export async function without(
  git: Git,
  change: Change,
  files: ReadonlySet<string>,
  indexFile: string,
): Promise<Change> {
  if (files.size === 0) return change;
  // Each file takes two fields: `:<old mode> <new mode> <old id> <new id> <status>`, and its path.
  const fields = await git.list(diffArgs(change, '-z', '--raw'));
  const oldEntries = fields.flatMap((field, at) => {
    const file = fields[at + 1] ?? '';
    if (at % 2 === 1 || !files.has(file)) return [];
    const [mode = '', , id = ''] = field.slice(1).split(' ');
    return `${mode} ${id}\t${file}\0`;
  });
  const env = { GIT_INDEX_FILE: indexFile };
  await git.run(['read-tree', change.to], { env });
  await git.run(['update-index', '-z', '--index-info'], { env, input: oldEntries.join('') });
  return { from: change.from, to: await git.run(['write-tree'], { env }) };
}

function diffArgs({ from, to }: Change, ...flags: string[]): string[] {
  return ['diff-tree', '-r', ...flags, from, to, '--'];
}
