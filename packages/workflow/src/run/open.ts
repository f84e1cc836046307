import { setMaxListeners } from 'node:events';
import { displayPath, enforceStrict, RouterError } from '@cli-router/core';
import { createSupervisor } from '@cli-router/engine';
import { RunFolder, runRoot, type Manifest } from '@cli-router/store';

import type { Job } from '../prepare/job.js';
import { plansInUse } from '../prepare/plan-file.js';
import type { Receipt } from '../receipt.js';
import { chooseIsolation } from '../sites/isolation.js';
import { Sites } from '../sites/sites.js';
import { worktreesIn } from '../sites/workshop.js';
import { Patience } from '../stage/patience.js';
import { claim, claimRun, planClaimsDir, sweepUnsavedRuns } from './claim.js';
import { execute } from './execute.js';
import { Ledger } from './ledger.js';
import { openingManifest } from './manifest.js';
import { Queue } from './queue.js';
import { Reporter } from './reporter.js';
import type { Run, RunBase } from './run.js';
import { Scratch } from './scratch.js';

/** A saved run, which the caller has claimed. */
export interface Earlier {
  readonly folder: RunFolder;
  readonly manifest: Manifest;
}

/** Takes what a run needs, runs it, and lets go. If it is refused, it leaves nothing behind. */
export async function openRun(job: Job, earlier?: Earlier): Promise<Receipt> {
  const { host } = job;
  const supervisor = createSupervisor();
  const releases = [() => supervisor.close()];
  const hadWorktrees = earlier !== undefined && usedWorktrees(earlier);
  let discard: RunFolder | undefined;
  try {
    const isolation = await chooseIsolation(job, supervisor, hadWorktrees);
    const warnings = [...job.warnings, ...isolation.warnings];
    enforceStrict(job.settings.strict, warnings);
    const folder = earlier?.folder ?? newFolder(runRoot(host.config, host));
    if (!earlier) {
      discard = folder;
      folder.write('.gitignore', '*\n');
      releases.push(await claimRun(folder));
    }
    if (!job.onBranch) releases.push(await claimPlans(job, folder.id, warnings));
    const ledger = new Ledger(
      folder,
      openingManifest(job, folder, supervisor.id, earlier?.manifest),
    );
    ledger.save();
    discard = undefined;

    const stop = new AbortController();
    const cancel = (): void => stop.abort(host.signal?.reason);
    if (host.signal?.aborted) cancel();
    host.signal?.addEventListener('abort', cancel);
    releases.push(() => host.signal?.removeEventListener('abort', cancel));
    setMaxListeners(0, stop.signal);

    const [scratch, reporter] = [new Scratch(folder), new Reporter(job, ledger)];
    const base: RunBase = {
      ...job,
      folder,
      scratch,
      ledger,
      reporter,
      supervisor,
      signal: stop.signal,
    };
    const run: Run = {
      ...base,
      jobs: isolation.jobs,
      sites: new Sites(base, isolation),
      patience: new Patience(
        job.settings.waitForResetSeconds ?? host.config.defaults.waitForResetSeconds,
      ),
      approvals: new Queue(),
    };
    for (const warning of warnings) reporter.warn(warning);
    return await execute(run, { resumed: earlier !== undefined, stop });
  } finally {
    for (const release of releases.reverse()) release();
    discard?.remove();
  }
}

function newFolder(root: string): RunFolder {
  sweepUnsavedRuns(root);
  return RunFolder.create(root, new Date());
}

async function claimPlans(job: Job, runId: string, warnings: string[]): Promise<() => void> {
  const resources = plansInUse(job);
  if (resources.length === 0) return () => undefined;
  const result = await claim(planClaimsDir(job.host), { runId, resources }).catch(
    (error: unknown) => {
      if (!(error instanceof RouterError)) throw error;
      warnings.push(`other runs cannot see that this one uses the plan file. ${error.message}`);
      return { release: () => undefined };
    },
  );
  if ('release' in result) return result.release;
  const file = resources.find((name) => result.rival.resources.includes(name)) ?? '';
  throw new RouterError(
    'busy',
    `Run ${result.rival.runId} is using ${displayPath(file, job.host.cwd)}. Wait for it, or give this run a tree of its own with --worktree.`,
  );
}

function usedWorktrees({ folder, manifest }: Earlier): boolean {
  return (
    manifest.progress.stages.some(({ worktree }) => worktree) || worktreesIn(folder.dir).length > 0
  );
}
