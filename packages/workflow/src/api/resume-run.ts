import { awaitLeftovers } from '@cli-router/engine/internal';
import { RunFolder, runRoot, sweepLocks } from '@cli-router/store/internal';
import { findRunFolder } from '../history/runs.js';
import type { ResumeOptions } from '../options/host.js';
import { readResumable } from '../prepare/resumable.js';
import { prepareResume } from '../prepare/saved-request.js';
import type { Receipt } from '../records/receipt.js';
import { lockRun, planLocksDir, sweepUnsavedRuns } from '../records/saved-run.js';
import { openRun } from '../run/open.js';
import type { RunState } from '../state/run-state.js';
import { createHandle, type RunHandle } from './handle.js';

/**
 * Like `resumeRun`, and returns at once.
 * @throws {RouterError} if there is no such run. Any other refusal rejects the handle's `result`.
 */
export function startResume(options: ResumeOptions): RunHandle {
  return createHandle(options, (controls) => {
    sweepLocks(planLocksDir(options));
    sweepUnsavedRuns(runRoot(options.config, options));
    const folder = findRunFolder(options, 'resume');
    return { id: folder.id, result: resumeIn(folder, { ...options, ...controls }) };
  });
}

/**
 * Continues a failed, interrupted, killed or paused run in its own folder.
 * @throws {RouterError} if the run succeeded, is still live, or has lost its stages.
 */
export async function resumeRun(options: ResumeOptions): Promise<Receipt> {
  return startResume(options).result;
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
