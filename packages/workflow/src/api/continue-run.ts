import path from 'node:path';
import { RouterError } from '@cli-router/core/internal';
import { findRunId, isLocked, RunFolder, runRoot } from '@cli-router/store/internal';
import { newestRun } from '../history/newest.js';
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
  const root = runRoot(options.config, options);
  const id = options.id === undefined ? newestRun(root, 'continue') : findRunId(root, options.id);
  const folder = new RunFolder(path.join(root, id));
  if (isLocked(folder.dir)) throw new RouterError('busy', `Run ${id} is still running.`);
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
