import { setMaxListeners } from 'node:events';
import path from 'node:path';
import {
  displayPath,
  eitherSignal,
  enforceStrict,
  Mutex,
  RouterError,
  toSavedSettings,
} from '@cli-router/core/internal';
import { createSupervisor, type SandboxName } from '@cli-router/engine/internal';
import {
  FORMAT_VERSION,
  lock,
  markActive,
  rememberProject,
  type RunFolder,
  type RunRequest,
} from '@cli-router/store/internal';
import { Spending } from '../context/spending.js';
import { UNATTENDED_WAIT_SECONDS, WaitBudget } from '../options/wait-budget.js';
import { plansInUse } from '../prepare/plan-file.js';
import type { PreparedRun } from '../prepare/prepared-run.js';
import { announcer } from '../records/announce.js';
import type { Receipt } from '../records/receipt.js';
import { openRemote } from '../records/remote.js';
import { RunJournal, type SavedState } from '../records/run-journal.js';
import { planLocksDir } from '../records/saved-run.js';
import { Scratch } from '../records/scratch.js';
import { stopwatch } from '../records/stopwatch.js';
import { sandboxFor } from '../sandbox/choose.js';
import type { Opening, PlannedStage, RunIdentity } from '../state/facts/run.js';
import { withFacts, type LaterFact, type RunFact } from '../state/fold.js';
import { passedAttempt, type RunState } from '../state/run-state.js';
import { RunVerifier } from '../verify/run-verifier.js';
import { usedWorktrees } from '../workspace/folders.js';
import { chooseIsolation } from '../workspace/isolation.js';
import { learnSecrets } from '../workspace/secrets.js';
import { Workspaces } from '../workspace/workspaces.js';
import { execute } from './execute.js';

/** A longer prompt gets a file of its own, since `run.yaml` is written again and again. */
const LONGEST_PROMPT = 500_000;

/** A saved run, and what its resume records before it goes on, such as an approval. */
interface Earlier extends SavedState {
  readonly facts: readonly LaterFact[];
}

/** Takes what a run needs, runs it, and lets go. The caller holds the folder's lock. */
export async function openRun(
  request: PreparedRun,
  folder: RunFolder,
  earlier?: Earlier,
): Promise<Receipt> {
  const remote = openRemote(request.host, folder.dir);
  const prepared = { ...request, host: remote.host };
  const { host, settings, secrets } = prepared;
  const supervisor = createSupervisor();
  const elapsed = stopwatch();
  const releases = [remote.close, () => supervisor.close()];
  try {
    const sandbox = await sandboxOf(prepared, earlier?.state);
    const hadWorktrees = earlier !== undefined && usedWorktrees(folder.dir, earlier.state);
    const isolation = await chooseIsolation(prepared, supervisor, hadWorktrees);
    if (isolation.repository) await learnSecrets(secrets, isolation.repository, host);
    const warnings = [...prepared.warnings, ...isolation.warnings];
    enforceStrict(settings.strict, warnings);
    releases.push(await lockPlans(prepared, folder.id, (warning) => warnings.push(warning)));

    const stop = new AbortController();
    const faults = Array<unknown>();
    const onFault = (error: unknown): void => {
      faults.push(error);
      stop.abort();
    };
    const signal = eitherSignal(stop.signal, host.signal);
    setMaxListeners(0, signal);

    const journal = new RunJournal(folder, earlier, (text) => secrets.redact(text));
    releases.push(() => journal.close());
    markActive(folder.dir, host);
    if (!host.workspace) rememberProject(host.config, host);
    releases.push(() => markActive(folder.dir, host));
    journal.listen(announcer(host, folder, onFault));

    const ahead = earlier && withFacts(earlier.state, earlier.facts);
    journal.record(
      openingFact(prepared, folder, { supervisor: supervisor.id, warnings, sandbox }, ahead),
    );
    for (const fact of earlier?.facts ?? []) journal.record(fact);

    const parts = {
      ...prepared,
      folder,
      scratch: new Scratch(folder),
      journal,
      spending: new Spending(prepared.budget, host, journal),
      supervisor,
      signal,
    };
    const workspaces = new Workspaces(parts, isolation);
    return await execute({
      ...parts,
      jobs: isolation.jobs,
      workspaces,
      verifier: new RunVerifier({ ...parts, workspaces }),
      waitBudget: host.waitBudget ?? new WaitBudget(secondsToWait(prepared)),
      questions: new Mutex(),
      resumed: earlier !== undefined,
      faults,
      onFault,
      elapsed,
    });
  } finally {
    for (const release of releases.reverse()) release();
  }
}

/**
 * What confines the run; `undefined` if a part of it has run unconfined.
 * @throws {RouterError} if it must be confined, and cannot be.
 */
async function sandboxOf(
  { host, graph, routes }: PreparedRun,
  earlier: RunState | undefined,
): Promise<SandboxName | undefined> {
  const tools = graph.nodes.map((node) => routes.of(node).primary.route.tool);
  const sandbox = await sandboxFor(
    host,
    tools.find(({ kind }) => kind === 'provider'),
  );
  return earlier && !earlier.request.sandbox ? undefined : sandbox?.name;
}

function secondsToWait({ host, settings }: PreparedRun): number {
  const unset = host.unattended ? UNATTENDED_WAIT_SECONDS : 0;
  return settings.waitForResetSeconds ?? (host.config.defaults.waitForResetSeconds || unset);
}

/**
 * Keeps other runs off the plan files that this one uses in the checkout. Returns the release.
 * @throws {RouterError} if a live run is using one.
 */
async function lockPlans(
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

type RouterFacts = Pick<Opening, 'supervisor' | 'warnings'> & Pick<RunRequest, 'sandbox'>;

/** The fact with which a run starts, or goes on from the state `earlier`. */
function openingFact(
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
