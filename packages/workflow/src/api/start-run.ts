import { enforceStrict, resolvePath, RouterError } from '@cli-router/core/internal';
import { createSupervisor } from '@cli-router/engine/internal';
import { Repository, statOf } from '@cli-router/git/internal';
import { RunFolder, runRoot } from '@cli-router/store/internal';
import type { RunOptions } from '../options/host.js';
import { movablePlan, planBeside } from '../prepare/plan-file.js';
import { prepareRun } from '../prepare/prepare-run.js';
import type { PreparedRun } from '../prepare/prepared-run.js';
import type { Receipt } from '../records/receipt.js';
import { hasRecords, lockRun, sweepUnsavedRuns } from '../records/saved-run.js';
import { openRun } from '../run/open.js';
import { pathInTree } from '../workspace/included-files.js';
import { lentWorktree } from '../workspace/pool.js';
import { createHandle, type RunHandle } from './handle.js';

type Revise = (prepared: PreparedRun) => Promise<PreparedRun>;

/**
 * Starts a workflow or a plan, and returns at once.
 * @throws {RouterError} if the run is refused; it has then started and left nothing. What takes
 * git or a lock to find out rejects the handle's `result` instead.
 */
export function startRun(options: RunOptions): RunHandle {
  return createHandle(options, (controls) => {
    const request = { ...options, ...controls };
    return startPrepared(prepareRun(request), (prepared) => sparingTrackedPlan(prepared, request));
  });
}

/**
 * Runs a workflow or a plan. A stage that fails is reported in the receipt.
 * @throws {RouterError} if the run is refused; it has then started and left nothing.
 */
export async function runWorkflow(options: RunOptions): Promise<Receipt> {
  return startRun(options).result;
}

/** `revise` may change the run by what only git can tell. */
export function startPrepared(
  prepared: PreparedRun,
  revise?: Revise,
): Pick<RunHandle, 'id' | 'result'> {
  const { host, settings, warnings } = prepared;
  enforceStrict(settings.strict, warnings);
  const root = runRoot(host.config, host);
  sweepUnsavedRuns(root);
  const folder = RunFolder.create(root, new Date());
  return { id: folder.id, result: runIn(folder, prepared, revise) };
}

async function runIn(folder: RunFolder, prepared: PreparedRun, revise?: Revise): Promise<Receipt> {
  try {
    folder.write('.gitignore', '*\n');
    const release = await lockRun(folder);
    const open = async (): Promise<Receipt> =>
      openRun((await revise?.(prepared)) ?? prepared, folder);
    return await open().finally(release);
  } finally {
    if (!hasRecords(folder.dir)) folder.remove();
  }
}

/** The router's plan never takes the place of a file that the project tracks. */
async function sparingTrackedPlan(
  prepared: PreparedRun,
  request: RunOptions,
): Promise<PreparedRun> {
  const file = movablePlan(prepared);
  if (file === undefined || !(await isTracked(file, request))) return prepared;
  return prepareRun(request, { planFile: planBeside(file) });
}

async function isTracked(file: string, request: RunOptions): Promise<boolean> {
  const lent = lentWorktree(request);
  if (!lent && !statOf(resolvePath(file, request))) return false;
  const supervisor = createSupervisor();
  try {
    const { signal } = request;
    const repository = lent?.repository ?? (await Repository.find(supervisor, request, { signal }));
    const name = repository && pathInTree(repository, request, file);
    if (!repository || name === undefined) return false;
    const { git } = lent?.files ?? repository;
    return (await git.list(['ls-files', '-z', '--', `:(literal)${name}`])).length > 0;
  } catch (error) {
    // The run itself says what is wrong with git.
    if (error instanceof RouterError) return false;
    throw error;
  } finally {
    supervisor.close();
  }
}
