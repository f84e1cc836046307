import path from 'node:path';
import { toSavedSettings } from '@cli-router/core/internal';
import { FORMAT_VERSION, type RunFolder, type RunRequest } from '@cli-router/store/internal';
import type { PreparedRun } from '../prepare/prepared-run.js';
import type { PlannedStage } from '../state/events.js';
import type { Opening, RunIdentity } from '../state/facts/run.js';
import type { RunFact } from '../state/fold.js';
import { passedAttempt, type RunState } from '../state/run-state.js';

/** A longer prompt gets a file of its own, since `run.yaml` is written again and again. */
const LONGEST_PROMPT = 500_000;

type RouterFacts = Pick<Opening, 'supervisor' | 'warnings'> & Pick<RunRequest, 'sandbox'>;

/** The fact with which a run starts, or goes on from the state `earlier`. */
export function openingFact(
  prepared: PreparedRun,
  folder: RunFolder,
  { supervisor, warnings, sandbox }: RouterFacts,
  earlier: RunState | undefined,
): RunFact {
  const { source, checksum, effectiveChecksum } = prepared.host.config;
  const prompt = earlier ? '' : prepared.secrets.redact(prepared.prompt);
  const promptFile =
    prompt.length > LONGEST_PROMPT
      ? saveText(folder, 'prompt', '.md', prompt)
      : earlier?.request.prompt_file;
  const opening: Opening = {
    supervisor,
    warnings,
    config: { source, checksum, effective_checksum: effectiveChecksum },
    request: { ...requestOf(prepared, folder, promptFile), sandbox },
    stages: plannedStages(prepared, earlier),
  };
  return earlier
    ? { type: 'run_resumed', ...opening }
    : { type: 'run_started', run: identityOf(prepared, folder.id, prompt), ...opening };
}

function identityOf(prepared: PreparedRun, id: string, prompt: string): RunIdentity {
  const { command, secrets, workflow, planFile, onBranch, parent } = prepared;
  return {
    format_version: FORMAT_VERSION,
    run_id: id,
    command,
    workflow: command === 'tools test' || command === 'ask' ? null : secrets.redact(workflow.name),
    user_prompt: prompt.slice(0, LONGEST_PROMPT),
    plan_path: planFile,
    branch: parent?.branch ?? (onBranch ? `cli-router/${id}` : null),
    parent,
  };
}

function requestOf(
  { host, settings, plan, planFile, secrets, graph, selection, projectChecks }: PreparedRun,
  folder: RunFolder,
  promptFile: string | undefined,
): RunRequest {
  return {
    cwd: path.relative(folder.dir, host.cwd),
    config_discovered: host.config.discovered,
    prompt_file: promptFile,
    plan: plan && {
      path: plan.path === undefined ? null : path.relative(host.cwd, plan.path),
      copy: saveText(folder, 'plan', '.yaml', secrets.redact(plan.text)),
      steps: plan.stages.map(({ id, title = '' }) => ({ id, title: secrets.redact(title) })),
    },
    plan_file: planFile,
    project_checks: projectChecks.length > 0 ? projectChecks : undefined,
    stages: selection,
    stage_ids: graph.nodes.map(({ stage }) => stage.id),
    forced: selection && graph.nodes.flatMap(({ stage }) => (stage.enabled ? [] : stage.id)),
    route: settings.route ?? {},
    edit_route: settings.editRoute,
    ...secrets.redactAll(toSavedSettings(settings)),
    in_worktree: host.workspace && true,
    approve_all: settings.approveAll ?? false,
  };
}

function plannedStages(
  { graph, routes }: PreparedRun,
  state: RunState | undefined,
): PlannedStage[] {
  return graph.nodes.map((node) => {
    const { name, labels, route } = routes.of(node).primary;
    return {
      key: node.key,
      tool: name,
      model: labels.model,
      effort: labels.effort,
      source: route.source,
      depends_on: node.after,
      finished: state !== undefined && passedAttempt(state, node) !== undefined,
    };
  });
}

function saveText(folder: RunFolder, stem: string, suffix: string, text: string): string {
  const name = folder.name([stem], suffix);
  folder.write(name, text);
  return name;
}
