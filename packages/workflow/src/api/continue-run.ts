import { RouterError } from '@cli-router/core/internal';
import { isLocked } from '@cli-router/store/internal';
import { findRunFolder } from '../history/newest.js';
import type { ContinueOptions } from '../options/host.js';
import { prepareFollowUp } from '../prepare/prepare-follow-up.js';
import { readSavedState } from '../prepare/resumable.js';
import type { Receipt } from '../records/receipt.js';
import { createHandle, type RunHandle } from './handle.js';
import { startPrepared } from './start-run.js';

/**
 * Like `continueRun`, and resolves as soon as the new run has its id.
 * @throws {RouterError} if the earlier run has not finished, or had no stage that edits.
 */
export async function startContinue(options: ContinueOptions): Promise<RunHandle> {
  const folder = findRunFolder(options, 'continue');
  if (isLocked(folder.dir)) throw new RouterError('busy', `Run ${folder.id} is still running.`);
  const { state } = readSavedState(folder, options, 'continued');
  const prepared = await prepareFollowUp(folder, state, options);
  return createHandle(options, (controls) =>
    startPrepared({ ...prepared, host: { ...prepared.host, ...controls } }),
  );
}

/** Follows up on a finished run with a new one: its last edit stage, and the stages after that. */
export async function continueRun(options: ContinueOptions): Promise<Receipt> {
  return (await startContinue(options)).result;
}
