// Copies commits onto another, among git's objects. No branch, index or file is touched.
import { emptyTree, headOf, updateRefs } from './commits.js';
import { decodeName } from './files.js';
import type { Git } from './git.js';
import { mergeChange } from './merge.js';
import { treeOf } from './snapshot.js';

/** Each ref is named after a commit, and points to the copy that stands for it. */
const COPIES = 'refs/cli-router/copies/';

export type Replayed =
  | {
      readonly tip: string;
      /** For each commit, the one that has its change: itself, a copy, or one that had it already. */
      readonly copies: ReadonlyMap<string, string>;
    }
  | { readonly clashes: string[]; readonly commit: string };

/**
 * Puts commits, the oldest first, on top of `onto`. One that is there already is kept as it is, and
 * one that would change nothing is dropped. A merge counts as its change to its first parent.
 * With `sign`, each gets the user's signature, and its copy is remembered.
 */
export async function replay(
  git: Git,
  commits: readonly string[],
  onto: string | undefined,
  { sign = false }: { readonly sign?: boolean } = {},
): Promise<Replayed> {
  const empty = await emptyTree(git);
  const parents = await firstParents(git, commits);
  const copies = new Map<string, string>();
  let tip = onto;
  for (const commit of commits) {
    const parent = parents.get(commit);
    const before = tip;
    if (parent === tip) tip = commit;
    else {
      const merged = await mergeChange(git, { from: parent ?? empty, to: commit }, tip ?? empty);
      if ('clashes' in merged) return { clashes: merged.clashes, commit };
      if (tip === undefined || merged.tree !== (await treeOf(git, tip)))
        tip = await copyCommit(git, commit, merged.tree, tip);
    }
    if (sign && tip !== before) tip = await signedCopy(git, tip, commit);
    copies.set(commit, tip);
  }
  if (sign) await rememberCopies(git, copies);
  return { tip: tip ?? empty, copies };
}

/** Whether `target` has the whole change of these commits, as after a squash. They must be consecutive. */
export async function hasChangeOf(
  git: Git,
  commits: readonly string[],
  target: string,
): Promise<boolean> {
  const parents = await firstParents(git, commits);
  const from = parents.get(commits[0] ?? '');
  const to = commits.at(-1);
  const isChain = commits.slice(1).every((commit, at) => parents.get(commit) === commits[at]);
  if (from === undefined || to === undefined || !isChain) return false;
  const merged = await mergeChange(git, { from, to }, target);
  return 'tree' in merged && merged.tree === (await treeOf(git, target));
}

/** Notes which commit stands for which, for `unmergedCommits`. */
export async function rememberCopies(git: Git, copies: ReadonlyMap<string, string>): Promise<void> {
  const orders = [...copies].flatMap(([commit, copy]) =>
    commit === copy ? [] : `update ${COPIES}${commit} ${copy}\n`,
  );
  await updateRefs(git, orders);
}

export async function forgetCopies(git: Git, commits: readonly string[]): Promise<void> {
  await updateRefs(
    git,
    commits.map((commit) => `delete ${COPIES}${commit}\n`),
  );
}

/** Those of the commits that HEAD has neither as they are, nor as a remembered copy. */
export async function unmergedCommits(git: Git, commits: readonly string[]): Promise<string[]> {
  const head = await headOf(git);
  if (head === undefined || commits.length === 0) return [...commits];
  const [outside, copied] = await Promise.all([
    git.run(['rev-list', '--stdin'], { input: `${[...commits, `^${head}`].join('\n')}\n` }),
    git.run(['for-each-ref', '--format=%(refname:lstrip=-1)', `--merged=${head}`, COPIES]),
  ]);
  const isOutside = new Set(outside.split('\n'));
  const isCopied = new Set(copied.split('\n'));
  return commits.filter((commit) => isOutside.has(commit) && !isCopied.has(commit));
}

async function firstParents(
  git: Git,
  commits: readonly string[],
): Promise<Map<string, string | undefined>> {
  const input = `${commits.join('\n')}\n`;
  const lines = await git.run(['rev-list', '--no-walk', '--parents', '--stdin'], { input });
  return new Map(
    lines
      .split('\n')
      .map((line) => line.split(' '))
      .map(([commit = '', parent]) => [commit, parent]),
  );
}

/** The people, the dates and the message stay, so the same replay always makes the same commit. */
async function copyCommit(
  git: Git,
  commit: string,
  tree: string,
  parent: string | undefined,
): Promise<string> {
  const { fields, message } = await readCommit(git, commit);
  const kept = fields.filter((line) => /^(author|committer|encoding) /.test(line));
  const headers = [`tree ${tree}`, ...(parent === undefined ? [] : [`parent ${parent}`]), ...kept];
  return git.run(['hash-object', '-t', 'commit', '-w', '--stdin'], {
    input: `${headers.join('\n')}\n\n${message}`,
  });
}

/** No two signatures need be alike, so an earlier copy of `original` is used again if it is the same commit. */
async function signedCopy(git: Git, commit: string, original: string): Promise<string> {
  const { fields, message } = await readCommit(git, commit);
  const isSignature = (line: string): boolean => /^(gpgsig| )/.test(line);
  if (fields.some((line) => line.startsWith('gpgsig'))) return commit;
  const known = await git.ask(['rev-parse', '--quiet', '--verify', COPIES + original]);
  const ofKnown = known === undefined ? [] : (await readCommit(git, known)).fields;
  const isSame = ofKnown.filter((line) => !isSignature(line)).join('\n') === fields.join('\n');
  if (known !== undefined && isSame && ofKnown.some(isSignature)) return known;

  const valuesOf = (name: string): string[] =>
    fields.filter((line) => line.startsWith(`${name} `)).map((line) => line.slice(name.length + 1));
  const [, name, email, date] = /^(.*) <(.*)> (.*)$/.exec(valuesOf('author').join()) ?? [];
  const env = {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_AUTHOR_DATE: `@${date ?? ''}`,
    GIT_COMMITTER_DATE: `@${valuesOf('committer').join().replace(/.*> /, '')}`,
  };
  const parents = valuesOf('parent').flatMap((parent) => ['-p', parent]);
  return git.run(['commit-tree', '--gpg-sign', ...parents, ...valuesOf('tree')], {
    input: message,
    env,
  });
}

async function readCommit(
  git: Git,
  commit: string,
): Promise<{ fields: string[]; message: string }> {
  const text = decodeName((await git.capture(['cat-file', 'commit', commit])).stdout);
  const end = text.indexOf('\n\n');
  return { fields: text.slice(0, end).split('\n'), message: text.slice(end + 2) };
}
