import fs from 'node:fs';
import path from 'node:path';
import { sumUsage } from '@cli-router/core';
import { FORMAT_VERSION, timestamp } from '@cli-router/store';
import type { Manifest, RunFolder, SavedManifest } from '@cli-router/store';
import type { Job } from '../prepare/job.js';

/** A longer prompt gets a file of its own, since the manifest is rewritten after every attempt. */
const LONGEST_PROMPT = 500_000;

/** The manifest with which a run starts, or starts again from `earlier`. */
export function openingManifest(
  job: Job,
  folder: RunFolder,
  supervisor: string,
  earlier: Manifest | undefined,
): Manifest {
  const { config, cwd } = job.host;
  const { route = {}, jobs, budget, waitForResetSeconds, approveAll = false } = job.settings;
  const prompt = earlier?.user_prompt ?? job.secrets.redact(job.prompt);
  return {
    format_version: FORMAT_VERSION,
    status: 'running',
    run_id: folder.id,
    command: job.command,
    workflow: job.command === 'tools test' ? null : job.secrets.redact(job.workflow.name),
    user_prompt: prompt.slice(0, LONGEST_PROMPT),
    plan_path: earlier?.plan_path ?? job.planFile,
    exit_code: null,
    failure_kind: null,
    error: null,
    started_at: earlier?.started_at ?? timestamp(),
    finished_at: null,
    duration_seconds: earlier?.duration_seconds ?? 0,
    usage: sumUsage([]),
    branch: earlier?.branch ?? (job.onBranch ? `cli-router/${folder.id}` : null),
    config: {
      source: config.source,
      checksum: config.checksum,
      effective_checksum: config.effectiveChecksum,
    },
    warnings: [],
    diff: earlier?.diff ?? null,
    request: {
      cwd: path.relative(folder.dir, cwd),
      config_discovered: config.discovered,
      prompt_file:
        prompt.length > LONGEST_PROMPT
          ? keep(folder, ['prompt', '.md'], prompt)
          : earlier?.request.prompt_file,
      plan: job.plan && {
        path: job.plan.path === undefined ? null : path.relative(cwd, job.plan.path),
        copy: keep(folder, ['plan', '.yaml'], job.secrets.redact(job.plan.text)),
        steps: job.plan.stages.map(({ id, title = '' }) => ({
          id,
          title: job.secrets.redact(title),
        })),
      },
      plan_file: job.planFile,
      stages: job.selection,
      stage_ids: job.graph.nodes.map(({ stage }) => stage.id),
      forced:
        job.selection && job.graph.nodes.flatMap(({ stage }) => (stage.enabled ? [] : stage.id)),
      route,
      jobs,
      budget,
      wait_for_reset_seconds: waitForResetSeconds,
      approve_all: approveAll,
    },
    progress: { stages: [], ...earlier?.progress, supervisor },
    stages: earlier?.stages ?? [],
  };
}

/** A run's whole prompt, still redacted. */
export function savedPrompt(runDir: string, { request, user_prompt = '' }: SavedManifest): string {
  const file = request?.prompt_file && path.join(runDir, request.prompt_file);
  return file && fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : user_prompt;
}

function keep(folder: RunFolder, [stem, suffix]: readonly [string, string], text: string): string {
  const name = folder.name([stem], suffix);
  folder.write(name, text);
  return name;
}
