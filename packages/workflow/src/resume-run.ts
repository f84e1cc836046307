import path from 'node:path';
import { RouterError } from '@cli-router/core';
import { awaitLeftovers } from '@cli-router/engine';
import { findRunId, listRunIds, readManifestHead, RunFolder, runRoot } from '@cli-router/store';
import type { Manifest } from '@cli-router/store';
import type { ResumeOptions } from './options.js';
import { prepareJob } from './prepare/job.js';
import { Secrets } from './prepare/secrets.js';
import type { Receipt } from './receipt.js';
import { readResumable, requireSameStages } from './resume/resumable.js';
import { todaysConfig, todaysPlan, todaysSelection } from './resume/today.js';
import { claimRun, planClaimsDir, sweepClaims, sweepUnsavedRuns } from './run/claim.js';
import { Ledger } from './run/ledger.js';
import { savedPrompt } from './run/manifest.js';
import { openRun } from './run/open.js';

/**
 * Continues a failed, interrupted, killed or paused run in its own folder.
 * @throws {RouterError} if the run succeeded, is still live, or has lost its stages.
 */
export async function resumeRun(options: ResumeOptions): Promise<Receipt> {
  sweepClaims(planClaimsDir(options));
  const root = runRoot(options.config, options);
  const id = options.id === undefined ? newestRun(root) : findRunId(root, options.id);
  const dir = path.join(root, id);
  const release = await claimRun({ dir, id });
  try {
    // Read under the claim, so that it cannot change before we write it.
    const manifest = readResumable(dir, options);
    await awaitLeftovers(manifest.progress.supervisor);
    return await continueRun(new RunFolder(dir), manifest, options);
  } finally {
    release();
  }
}

function newestRun(root: string): string {
  sweepUnsavedRuns(root);
  const id = listRunIds(root).find((name) => readManifestHead(path.join(root, name))?.workflow);
  if (id === undefined) throw new RouterError('usage', `There is no run to resume in ${root}.`);
  return id;
}

async function continueRun(
  folder: RunFolder,
  saved: Manifest,
  options: ResumeOptions,
): Promise<Receipt> {
  const { request } = saved;
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const config = await todaysConfig(saved, options);
  if (config.effectiveChecksum !== saved.config.effective_checksum) {
    warn(`the config has changed since run ${folder.id} last ran; today's is used`);
  }
  const secrets = new Secrets(config, options.env);
  const plan = await todaysPlan(folder, saved, { ...options, config }, warn);
  const stages = (plan ?? config.workflows.get(saved.workflow ?? ''))?.stages ?? [];
  requireSameStages(saved, stages, secrets);

  const ledger = new Ledger(folder, saved);
  for (const entry of options.approve ? saved.progress.stages : []) {
    if (entry.approval === 'awaited') ledger.advance(entry, { approval: 'given' });
  }
  const { cli, model, effort } = options.route ?? {};
  // A model that was chosen for one CLI does not follow the run to another.
  const kept = cli === undefined || cli === request.route.cli ? request.route : { cli };
  const job = prepareJob(
    {
      ...options,
      config,
      plan,
      command: saved.command === 'tools test' ? 'run' : saved.command,
      prompt: secrets.restore(savedPrompt(folder.dir, saved), warn),
      workflow: saved.workflow ?? undefined,
      stages: todaysSelection(saved, stages),
      worktree: saved.branch !== null,
      route: { cli: kept.cli, model: model ?? kept.model, effort: effort ?? kept.effort },
      jobs: options.jobs ?? request.jobs,
      budget: options.budget ?? request.budget,
      waitForResetSeconds: options.waitForResetSeconds ?? request.wait_for_reset_seconds,
      approveAll: options.approveAll ?? request.approve_all,
    },
    {
      planFile: request.plan_file,
      warnings,
      isFinished: (node) => ledger.passed(node) !== undefined,
    },
  );
  return openRun(job, { folder, manifest: ledger.manifest });
}
