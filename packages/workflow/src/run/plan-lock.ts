import { displayPath, RouterError } from '@cli-router/core/internal';
import { plansInUse } from '../prepare/plan-file.js';
import type { PreparedRun } from '../prepare/prepare-run.js';
import { planLocksDir } from '../records/lock.js';
import { lock } from '@cli-router/store/internal';

/**
 * Keeps other runs off the plan files that this one uses in the checkout. Returns the release.
 * @throws {RouterError} if a live run is using one.
 */
export async function lockPlans(
  prepared: PreparedRun,
  runId: string,
  warn: (warning: string) => void,
): Promise<() => void> {
  const { host, onBranch } = prepared;
  const resources = onBranch || host.workspace ? [] : plansInUse(prepared);
  if (resources.length === 0) return () => undefined;
  const result = await lock(planLocksDir(host), { runId, resources }).catch((error: unknown) => {
    if (!(error instanceof RouterError)) throw error;
    warn(`other runs cannot see that this one uses the plan file. ${error.message}`);
    return { release: () => undefined };
  });
  if ('release' in result) return result.release;
  const file = resources.find((name) => result.rival.resources.includes(name)) ?? '';
  throw new RouterError(
    'busy',
    `Run ${result.rival.runId} is using ${displayPath(file, host.cwd)}. Wait for it, or give this run a tree of its own with --worktree.`,
  );
}
