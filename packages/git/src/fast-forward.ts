// Moves the user's branch, index and files together, and leaves their other uncommitted work alone.
import fs from 'node:fs';
import path from 'node:path';
import { RouterError, storing } from '@cli-router/core/internal';
import { awaitLeftovers } from '@cli-router/engine/internal';
import { emptyTree, headOf } from './commits.js';
import {
  ABSENT,
  changedEntries,
  setEntries,
  SUBMODULE,
  withIndex,
  type Entry,
  type EntryChange,
} from './entries.js';
import { diskPath, filesUnder, occupant, removeEmptyFolders, statOf, terminated } from './files.js';
import type { Git } from './git.js';
import type { Change } from './snapshot.js';

/** A record that is on disk for as long as the checkout may be half moved. */
interface Intent extends Change {
  readonly head: string | undefined;
  readonly supervisor: string;
}

/** Whatever the user's settings say, this only fast-forwards, and overwrites nothing of theirs. */
const FLAGS = [
  '--ff-only',
  '--quiet',
  '--no-squash',
  '--no-autostash',
  '--no-verify-signatures',
  '--no-overwrite-ignore',
];

/**
 * Moves the current branch on to a descendant, whole or not at all. Returns the files whose
 * uncommitted state is in the way. If the router is killed, git is left to finish.
 */
export async function fastForward(git: Git, to: string): Promise<string[]> {
  const head = await headOf(git);
  const change = { from: head ?? (await emptyTree(git)), to };
  const entries = await changedEntries(git, change);
  const inTheWay = await obstacles(git, change, entries);
  if (inTheWay.length > 0) return inTheWay;

  const file = await intentFile(git);
  const intent: Intent = { ...change, head, supervisor: git.supervisorId };
  storing(file, () => fs.writeFileSync(file, JSON.stringify(intent), { flush: true }));
  try {
    const env = { GIT_REFLOG_ACTION: 'cli-router merge' };
    await git.run(['merge', ...FLAGS, to], { env, runsToEnd: true });
  } catch (error) {
    // These files held no work of the user's a moment ago, so all that differs now is git's.
    if ((await headOf(git)) === head) await putBack(git, entries);
    fs.rmSync(file);
    throw error;
  }
  fs.rmSync(file);
  return [];
}

/** After a kill, waits for git to finish; if git was killed too, takes back what it had written. */
export async function settleFastForward(git: Git): Promise<void> {
  const file = await intentFile(git);
  if (!statOf(file)) return;
  const intent = readIntent(file);
  if (intent) {
    await awaitLeftovers(intent.supervisor);
    if ((await headOf(git)) === intent.head)
      await putBack(git, await writtenByGit(git, await changedEntries(git, intent)));
  }
  fs.rmSync(file);
}

/** A record that is cut off was never acted on. */
function readIntent(file: string): Intent | undefined {
  const text = fs.readFileSync(file, 'utf8');
  return text.endsWith('}') ? (JSON.parse(text) as Intent) : undefined;
}

async function intentFile(git: Git): Promise<string> {
  return path.resolve(git.cwd, await git.run(['rev-parse', '--git-path', 'cli-router-merge']));
}

/** The edited, staged, untracked and ignored files that checking out a change would overwrite. */
async function obstacles(
  git: Git,
  change: Change,
  entries: readonly EntryChange[],
): Promise<string[]> {
  const touched = new Set(entries.map(({ path }) => path));
  const status = ['status', '--porcelain', '-z', '--no-renames', '-uno', '--ignore-submodules'];
  const edited = (await git.list(status)).map((line) => line.slice('XY '.length));
  const removed = new Set(
    entries.flatMap(({ path, after }) => (after.mode === ABSENT ? path : [])),
  );
  const untracked = entries
    .filter(({ before, after }) => before.mode === ABSENT && after.mode !== SUBMODULE)
    .flatMap(({ path }) => occupant(git.cwd, path) ?? [])
    .flatMap((taken) => filesUnder(git.cwd, taken))
    .filter((file) => !removed.has(file));
  const found = new Set([...edited.filter((file) => touched.has(file)), ...untracked]);
  return found.size > 0 ? [...found].sort() : refusedByGit(git, change);
}

/** Git has the last word: it also sees an edit that `assume-unchanged` hides from its status. */
async function refusedByGit(git: Git, { from, to }: Change): Promise<string[]> {
  await git.capture(['update-index', '--refresh'], { accept: [1], runsToEnd: true });
  const args = ['read-tree', '--dry-run', '-m', '-u', '--no-recurse-submodules', from, to];
  const { exitCode, stderr } = await git.capture(args, { accept: [128], runsToEnd: true });
  if (exitCode === 0) return [];
  const [, file] = /^error: [^']*'(.+)' /m.exec(stderr.toString()) ?? [];
  if (file === undefined) throw new RouterError('git', `git refuses: ${stderr.toString().trim()}`);
  return [file];
}

/** Makes the user's index and files what they were before these changes. */
async function putBack(git: Git, entries: readonly EntryChange[]): Promise<void> {
  // New files are removed first, as the disk may be full.
  for (const { path: file, before } of entries) if (before.mode === ABSENT) remove(git.cwd, file);
  const before = entries.map((entry) => entry.before);
  const stale = await differing(git, before.filter(hasContent));
  await setEntries(git, before);
  await git.run(['checkout-index', '--force', '-u', '-z', '--stdin'], {
    input: terminated([...stale]),
    runsToEnd: true,
  });
}

/** The files that are new, gone or just begun. Any other may be the user's work since. */
async function writtenByGit(git: Git, entries: readonly EntryChange[]): Promise<EntryChange[]> {
  const others = await differing(git, entries.map(({ after }) => after).filter(hasContent));
  return entries.filter(
    ({ path: file, after }) =>
      !statOf(git.cwd, file)?.size || (hasContent(after) && !others.has(file)),
  );
}

/** The entries whose files are not as they say. */
function differing(git: Git, entries: readonly Entry[]): Promise<Set<string>> {
  return withIndex(git, async (index) => {
    await setEntries(index, entries);
    await index.capture(['update-index', '-q', '--refresh'], { accept: [1] });
    return new Set(await index.list(['diff-files', '--name-only', '-z']));
  });
}

function hasContent({ mode }: Entry): boolean {
  return mode !== ABSENT && mode !== SUBMODULE;
}

/** Removes a file, and the folders that held only it. */
function remove(top: string, file: string): void {
  if (occupant(top, file) !== file || statOf(top, file)?.isDirectory()) return;
  storing(file, () => fs.unlinkSync(diskPath(top, file)));
  removeEmptyFolders(top, [file]);
}
