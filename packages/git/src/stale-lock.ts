import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { codeOf } from '@cli-router/core/internal';
import { namesIn, removeFolder, statOf } from './files.js';
import { Repository } from './repository.js';

/** Editors that have git built in start no process, and hold the lock for less time than this. */
const SETTLE_MS = 1000;

/**
 * Deletes the lock on the user's index if it was made after `since`, in epoch milliseconds, and
 * the git that made it is gone. Returns whether it did.
 */
export async function clearStaleLock({ git, gitDir }: Repository, since: number): Promise<boolean> {
  const file = path.join(gitDir, 'index.lock');
  const made = statOf(file)?.mtimeMs;
  if (made === undefined || made < since - SETTLE_MS) return false;
  await setTimeout(SETTLE_MS);
  if (mayBeRunningIn(git.cwd) || statOf(file)?.mtimeMs !== made) return false;
  removeFolder(file);
  return true;
}

/** `git commit -a` keeps the lock for as long as its editor is open. Only `/proc` can tell that none does. */
function mayBeRunningIn(top: string): boolean {
  const isGitThere = (pid: string): boolean => {
    try {
      const isGit = fs.readFileSync(`/proc/${pid}/comm`, 'utf8').startsWith('git');
      return isGit && `${fs.readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${top}/`);
    } catch (error) {
      return codeOf(error) === 'EACCES';
    }
  };
  return !statOf('/proc/self') || namesIn('/proc').filter(Number).some(isGitThere);
}
