import { enforceStrict } from '@cli-router/core/internal';
import { RunFolder, runRoot } from '@cli-router/store/internal';
import type { RunOptions } from '../options/host.js';
import { prepareRun, type PreparedRun } from '../prepare/prepare-run.js';
import { hasRecords, lockRun, sweepUnsavedRuns } from '../records/lock.js';
import { openRun } from '../run/open.js';
import type { Receipt } from '../records/receipt.js';
import { createHandle, type RunHandle } from './handle.js';

/**
 * Starts a workflow or a plan, and returns at once.
 * @throws {RouterError} if the run is refused; it has then started and left nothing. What takes
 * git or a lock to find out rejects the handle's `result` instead.
 */
export function startRun(options: RunOptions): RunHandle {
  return createHandle(options, (controls) =>
    startPrepared(prepareRun({ ...options, ...controls })),
  );
}

/**
 * Runs a workflow or a plan. A stage that fails is reported in the receipt.
 * @throws {RouterError} if the run is refused; it has then started and left nothing.
 */
export async function runWorkflow(options: RunOptions): Promise<Receipt> {
  return startRun(options).result;
}

export function startPrepared(prepared: PreparedRun): Pick<RunHandle, 'id' | 'result'> {
  const { host, settings, warnings } = prepared;
  enforceStrict(settings.strict, warnings);
  const root = runRoot(host.config, host);
  sweepUnsavedRuns(root);
  const folder = RunFolder.create(root, new Date());
  return { id: folder.id, result: runIn(folder, prepared) };
}

async function runIn(folder: RunFolder, prepared: PreparedRun): Promise<Receipt> {
  try {
    folder.write('.gitignore', '*\n');
    const release = await lockRun(folder);
    return await openRun(prepared, folder).finally(release);
  } finally {
    if (!hasRecords(folder.dir)) folder.remove();
  }
}
