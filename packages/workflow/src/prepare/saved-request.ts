import {
  combineOptions,
  findWorkflow,
  fromSavedSettings,
  Graph,
  readOptions,
  RouterError,
  RUN_SETTINGS,
} from '@cli-router/core/internal';
import type { RunFolder } from '@cli-router/store/internal';
import type { Host, RunOptions, RunSettings } from '../options/host.js';
import { savedPrompt } from '../records/saved-run.js';
import type { RunState } from '../state/run-state.js';
import { withCommands } from './commands.js';
import { reloadConfig, reloadPlan, reloadSelection } from './reload.js';
import { requireSameStages } from './resumable.js';
import { overrideRoute } from './routing.js';
import { Secrets } from './secrets.js';

export interface SavedRequest {
  /** What would start the run again: its own options, under those that are given now. */
  readonly options: RunOptions & { readonly prompt: string };
  readonly graph: Graph;
  readonly secrets: Secrets;
  readonly warnings: readonly string[];
}

/** What a saved run was asked to do, with the config and plan as they are now. */
export async function readRequest(
  folder: RunFolder,
  saved: RunState,
  given: Host & RunSettings,
): Promise<SavedRequest> {
  const { request } = saved;
  if (request.in_worktree && !given.workspace) {
    const why = "it is a backlog's task, and goes on when the backlog does";
    throw new RouterError('usage', `Run ${folder.id} cannot go on by itself: ${why}.`);
  }
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const config = await reloadConfig(saved, given);
  if (config.effectiveChecksum !== saved.config.effective_checksum) {
    warn(`the config has changed since run ${folder.id} last ran; today's is used`);
  }
  const secrets = new Secrets(config, given.env);
  const plan = await reloadPlan(folder, saved, { ...given, config }, warn);
  const stages = (plan ?? config.workflows.get(saved.workflow ?? ''))?.stages ?? [];
  requireSameStages(saved, stages, secrets);

  const options = {
    ...given,
    ...combineOptions(
      RUN_SETTINGS,
      secrets.restoreAll(fromSavedSettings(request), warn),
      readOptions(RUN_SETTINGS, given),
    ),
    route: overrideRoute(request.route, given.route),
    projectChecks: given.projectChecks ?? request.project_checks,
    editRoute: given.editRoute ?? request.edit_route,
    config,
    plan,
    command: saved.command === 'plan' || saved.command === 'implement' ? saved.command : 'run',
    prompt: secrets.restore(savedPrompt(folder.dir, saved), warn),
    workflow: saved.workflow ?? undefined,
    stages: reloadSelection(saved, stages),
    worktree: saved.branch !== null,
  } as const;
  const workflow = plan ?? findWorkflow(config, options.workflow ?? 'default');
  const graph = new Graph(withCommands(workflow, options, options).workflow, options);
  return { options, graph, secrets, warnings };
}
