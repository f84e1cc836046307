import fs from 'node:fs';
import path from 'node:path';
import { resolvePath, RouterError, type Place } from '@cli-router/core/internal';
import {
  journalPath,
  listFolders,
  manifestPath,
  RunFolder,
  startOfRun,
  lock,
  sweepLocks,
} from '@cli-router/store/internal';

/** Holding this lock is what makes a run live. */
export async function lockRun(folder: Pick<RunFolder, 'dir' | 'id'>): Promise<() => void> {
  const { dir, id } = folder;
  const result = await lock(dir, { runId: id, resources: ['run'] });
  if ('rival' in result) throw new RouterError('busy', `Run ${id} is still running.`);
  if (folder instanceof RunFolder) folder.keep(path.basename(result.file));
  return result.release;
}

/** A router that was killed before it saved anything leaves a lock that no resume will take up. */
export function sweepUnsavedRuns(root: string): void {
  for (const id of listFolders(root)) {
    const dir = path.join(root, id);
    if (startOfRun(id) === undefined || hasRecords(dir)) return;
    try {
      sweepLocks(dir);
    } catch {
      // In a shared `run_dir` it may be another user's folder, which must not stop this run.
    }
  }
}

/** Whether a run ever started in this folder, even if what it wrote can no longer be read. */
export function hasRecords(dir: string): boolean {
  const journal = fs.statSync(journalPath(dir), { throwIfNoEntry: false });
  return Boolean(journal?.size) || fs.existsSync(manifestPath(dir));
}

/** Where runs lock plan files, whatever their `run_dir`. */
export function planLocksDir(place: Place): string {
  return resolvePath('~/.cli-router/locks', place);
}
