import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { loadConfig, loadPlan, RouterError, type Config, type Plan } from '@cli-router/core';
import { awaitLeftovers } from '@cli-router/engine';
import {
  findRunId,
  FORMAT_VERSION,
  listRunIds,
  readManifest,
  readManifestHead,
  RunFolder,
} from '@cli-router/store';
import type { Manifest } from '@cli-router/store';
import { runRoot } from './history/runs.js';
import type { ResumeOptions } from './options.js';
import { prepareJob } from './prepare/job.js';
import { Secrets } from './prepare/secrets.js';
import type { Receipt } from './receipt.js';
import { planClaimsDir, sweepClaims } from './run/claim.js';
import { Ledger } from './run/ledger.js';
import { claimRun, openRun } from './run/open.js';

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
    const manifest = resumable(dir, options);
    await awaitLeftovers(manifest.progress.supervisor);
    return await continueRun(new RunFolder(dir), manifest, options);
  } finally {
    release();
  }
}

function newestRun(root: string): string {
  const id = listRunIds(root).find((name) => {
    // A router that was killed before it saved anything leaves a folder with only its claim.
    sweepClaims(path.join(root, name));
    return readManifestHead(path.join(root, name))?.workflow;
  });
  if (id === undefined) throw new RouterError('usage', `There is no run to resume in ${root}.`);
  return id;
}

function resumable(dir: string, { cwd }: ResumeOptions): Manifest {
  const saved = readManifest(dir);
  const refuse = (why: string): never => {
    throw new RouterError('usage', `Run ${path.basename(dir)} cannot be resumed: ${why}.`);
  };
  if (!saved) return refuse('it has no readable manifest');
  if (saved.exit_code === 0) refuse('it succeeded');
  if (saved.command === 'tools test') refuse('it was a tool test');
  if (saved.format_version === undefined) {
    refuse('the Python release did not record which stages were asked for; use run --stages');
  }
  if (saved.format_version !== FORMAT_VERSION) refuse('a newer release of cli-router saved it');
  if (!saved.request || !saved.progress) return refuse('its manifest is incomplete');
  const origin = path.resolve(dir, saved.request.cwd);
  if (path.relative(origin, cwd) !== '') refuse(`it was started in ${origin}; resume it there`);
  return saved as Manifest;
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
  const gone = request.stage_ids.filter((id) => !stages.some((stage) => stage.id === id));
  if (gone.length > 0) {
    throw new RouterError(
      'usage',
      `Run ${folder.id} cannot be resumed: '${saved.workflow ?? ''}' no longer has the stages ${gone.join(', ')}.`,
    );
  }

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
      prompt: secrets.restore(saved.user_prompt, warn),
      workflow: saved.workflow ?? undefined,
      stages: request.stages,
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

/** A run that was started with `--config` goes back to that file, unless another is named now. */
async function todaysConfig(
  { request, config: { source } }: Manifest,
  options: ResumeOptions,
): Promise<Config> {
  const goesBack =
    options.config.discovered && !request.config_discovered && path.isAbsolute(source);
  return goesBack
    ? loadConfig({ cwd: options.cwd, env: options.env, path: source })
    : options.config;
}

/** The plan file as it is now; the run's own copy if it came from stdin or is gone. */
async function todaysPlan(
  folder: RunFolder,
  { request }: Manifest,
  { config, cwd, env }: ResumeOptions,
  warn: (warning: string) => void,
): Promise<Plan | undefined> {
  if (!request.plan) return undefined;
  const secrets = new Secrets(config, env);
  const file = request.plan.path === null ? undefined : path.resolve(cwd, request.plan.path);
  const copy = fs.readFileSync(folder.path(request.plan.copy), 'utf8');
  if (file === undefined || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
    return loadPlan({
      from: Readable.from([Buffer.from(secrets.restore(copy, warn))]),
      config,
      cwd,
      env,
    });
  }
  const plan = await loadPlan({ from: file, config, cwd, env });
  if (secrets.redact(plan.text) !== copy)
    warn(`${request.plan.path ?? ''} has changed; finished steps are matched by id`);
  return plan;
}
