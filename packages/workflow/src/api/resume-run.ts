import path from 'node:path';
import { RouterError } from '@cli-router/core';
import { awaitLeftovers } from '@cli-router/engine';
import { findRunId, RunFolder, runRoot, startOfRun } from '@cli-router/store';
import { listRunHeads } from '@cli-router/store/internal';
import type { ResumeOptions } from '../options/host.js';
import { prepareResume } from '../prepare/prepare-resume.js';
import { readResumable } from '../prepare/resumable.js';
import {
  hasRecords,
  lockRun,
  planLocksDir,
  sweepLocks,
  sweepUnsavedRuns,
} from '../records/lock.js';
import { readSavedHead } from '../records/saved-run.js';
import { openRun } from '../run/open.js';
import type { Receipt } from '../state/receipt.js';
import type { RunState } from '../state/run-state.js';
import { createHandle, type RunHandle } from './handle.js';

/**
 * Like `resumeRun`, and returns at once.
 * @throws {RouterError} if there is no such run. Any other refusal rejects the handle's `result`.
 */
export function startResume(options: ResumeOptions): RunHandle {
  return createHandle(options, (controls) => {
    sweepLocks(planLocksDir(options));
    const root = runRoot(options.config, options);
    const id = options.id === undefined ? newestRun(root) : findRunId(root, options.id);
    return {
      id,
      result: resumeIn(new RunFolder(path.join(root, id)), { ...options, ...controls }),
    };
  });
}

/**
 * Continues a failed, interrupted, killed or paused run in its own folder.
 * @throws {RouterError} if the run succeeded, is still live, or has lost its stages.
 */
export async function resumeRun(options: ResumeOptions): Promise<Receipt> {
  return startResume(options).result;
}

/** A run that cannot be read counts, so that its refusal is heard and no older one is taken for it. */
export function newestRun(root: string): string {
  sweepUnsavedRuns(root);
  const newest = listRunHeads(root).find(({ id, head }) => {
    const dir = path.join(root, id);
    const saved = readSavedHead(dir, head);
    if (saved) return saved.command !== 'tools test';
    return startOfRun(id) !== undefined && hasRecords(dir);
  });
  if (!newest) throw new RouterError('usage', `There is no run to resume in ${root}.`);
  return newest.id;
}

async function resumeIn(folder: RunFolder, options: ResumeOptions): Promise<Receipt> {
  const release = await lockRun(folder);
  try {
    // Read under the lock, so that it cannot change before we add to it.
    folder.rescan();
    const saved = readResumable(folder, options);
    await awaitLeftovers(saved.state.supervisor);
    const { prepared, facts } = await prepareResume(folder, saved.state, options);
    for (const name of neededArtifacts(saved.state)) folder.keep(name);
    return await openRun(prepared, folder, { ...saved, facts });
  } finally {
    release();
  }
}

/** What the run could not go on without, should its folder be deleted. */
function neededArtifacts({ request, attempts, progress }: RunState): string[] {
  return [
    '.gitignore',
    request.prompt_file,
    ...attempts.map(({ artifacts }) => artifacts.extracted),
    ...[...progress.values()].flatMap(({ feedback = [], revised }) => [...feedback, revised]),
  ].filter((name) => name !== undefined);
}
