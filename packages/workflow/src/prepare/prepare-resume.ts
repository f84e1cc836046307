import { RouterError } from '@cli-router/core';
import {
  combineOptions,
  fromSavedSettings,
  readOptions,
  RESUME_OPTIONS,
  RUN_SETTINGS,
} from '@cli-router/core/internal';
import type { RunFolder } from '@cli-router/store';
import type { ResumeOptions } from '../options/host.js';
import { savedPrompt } from '../records/saved-run.js';
import { withFacts, type LaterFact } from '../state/fold.js';
import { passedAttempt, type RunState } from '../state/run-state.js';
import { prepareRun, type PreparedRun } from './prepare-run.js';
import { reloadConfig, reloadPlan, reloadSelection } from './reload.js';
import { requireSameStages } from './resumable.js';
import { Secrets } from './secrets.js';

/** Resolves a saved run's request again, and says what the resume's own options add to its journal. */
export async function prepareResume(
  folder: RunFolder,
  saved: RunState,
  options: ResumeOptions,
): Promise<{ prepared: PreparedRun; facts: LaterFact[] }> {
  const { request } = saved;
  if (request.in_worktree && !options.workspace) {
    const why = "it is a backlog's task, and goes on when the backlog does";
    throw new RouterError('usage', `Run ${folder.id} cannot be resumed by itself: ${why}.`);
  }
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const config = await reloadConfig(saved, options);
  if (config.effectiveChecksum !== saved.config.effective_checksum) {
    warn(`the config has changed since run ${folder.id} last ran; today's is used`);
  }
  const secrets = new Secrets(config, options.env);
  const plan = await reloadPlan(folder, saved, { ...options, config }, warn);
  const stages = (plan ?? config.workflows.get(saved.workflow ?? ''))?.stages ?? [];
  requireSameStages(saved, stages, secrets);

  const facts = approvals(saved, options);
  const ahead = withFacts(saved, facts);
  const { cli, model, effort } = options.route ?? {};
  // A model that was chosen for one CLI does not follow the run to another.
  const kept = cli === undefined || cli === request.route.cli ? request.route : { cli };
  const prepared = prepareRun(
    {
      ...options,
      ...combineOptions(
        RUN_SETTINGS,
        secrets.restoreAll(fromSavedSettings(request), warn),
        readOptions(RUN_SETTINGS, options),
      ),
      route: { cli: kept.cli, model: model ?? kept.model, effort: effort ?? kept.effort },
      config,
      plan,
      command: saved.command === 'tools test' ? 'run' : saved.command,
      prompt: secrets.restore(savedPrompt(folder.dir, saved), warn),
      workflow: saved.workflow ?? undefined,
      stages: reloadSelection(saved, stages),
      worktree: saved.branch !== null,
    },
    {
      planFile: request.plan_file,
      warnings,
      isFinished: (node) => passedAttempt(ahead, node) !== undefined,
    },
  );
  return { prepared, facts };
}

function approvals({ progress }: RunState, options: ResumeOptions): LaterFact[] {
  return (readOptions(RESUME_OPTIONS, options).approve ? [...progress.values()] : [])
    .filter(({ approval }) => approval === 'awaited')
    .map(({ key }) => ({ type: 'approval_given', key }));
}
