import path from 'node:path';
import { sumUsage } from '@cli-router/core';
import { FORMAT_VERSION, timestamp, type Manifest, type RunFolder } from '@cli-router/store';
import type { Job } from '../prepare/job.js';

/** The manifest with which a run starts, or starts again from `earlier`. */
export function openingManifest(
  job: Job,
  folder: RunFolder,
  supervisor: string,
  earlier: Manifest | undefined,
): Manifest {
  const { config, cwd } = job.host;
  const { route = {}, jobs, budget, waitForResetSeconds, approveAll = false } = job.settings;
  return {
    format_version: FORMAT_VERSION,
    status: 'running',
    run_id: folder.id,
    command: job.command,
    workflow: job.command === 'tools test' ? null : job.secrets.redact(job.workflow.name),
    user_prompt: earlier?.user_prompt ?? job.secrets.redact(job.prompt),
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
      plan: job.plan && {
        path: job.plan.path === undefined ? null : path.relative(cwd, job.plan.path),
        copy: keepCopy(job.secrets.redact(job.plan.text), folder),
      },
      plan_file: job.planFile,
      stages: job.selection,
      stage_ids: job.graph.nodes.map(({ stage }) => stage.id),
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

function keepCopy(text: string, folder: RunFolder): string {
  const name = folder.name(['plan'], '.yaml');
  folder.write(name, text);
  return name;
}
