// Moves the user's branch, index and files together, and leaves their other uncommitted work alone.
import fs from 'node:fs';
import path from 'node:path';
import { storing } from '@cli-router/core/internal';
import { awaitLeftovers } from '@cli-router/engine/internal';
import { headOf } from './commits.js';
import { changedEntries } from './entries.js';
import { statOf } from './files.js';
import type { Git } from './git.js';
import { obstacles } from './obstacles.js';
import { putBack, writtenByGit } from './put-back.js';
import type { Change } from './snapshot.js';

/** Is on disk for as long as the checkout may be half moved. */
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
  const change = { from: head ?? (await git.run(['mktree'], { input: '' })), to };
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

/** One that is cut off was never acted on. */
function readIntent(file: string): Intent | undefined {
  const text = fs.readFileSync(file, 'utf8');
  return text.endsWith('}') ? (JSON.parse(text) as Intent) : undefined;
}

async function intentFile(git: Git): Promise<string> {
  return path.resolve(git.cwd, await git.run(['rev-parse', '--git-path', 'cli-router-merge']));
}
