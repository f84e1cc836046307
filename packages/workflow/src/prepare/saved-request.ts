import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import {
  combineOptions,
  didYouMean,
  findWorkflow,
  fromSavedSettings,
  Graph,
  loadConfig,
  loadPlan,
  readOptions,
  RESUME_OPTIONS,
  RouterError,
  RUN_SETTINGS,
  type Config,
  type Plan,
  type Stage,
  type ValuesOf,
} from '@cli-router/core/internal';
import type { RunFolder } from '@cli-router/store/internal';
import type { Host, ResumeOptions, RunOptions, RunSettings } from '../options/host.js';
import { savedPrompt } from '../records/saved-run.js';
import { withFacts, type LaterFact } from '../state/fold.js';
import {
  attemptsOf,
  hasPassed,
  idOf,
  isAttemptOf,
  passedAttempt,
  type RunState,
} from '../state/run-state.js';
import { withCommands } from './commands.js';
import { prepareRun } from './prepare-run.js';
import type { PreparedRun } from './prepared-run.js';
import { requireSameStages } from './resumable.js';
import { overrideRoute } from './routing.js';
import { Secrets } from './secrets.js';

interface SavedRequest {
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
  const plan = await reloadPlan(folder, saved, { ...given, config }, secrets, warn);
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

/** A run that was started with `--config` goes back to that file, unless another is named now. */
async function reloadConfig(
  { request, config: { source } }: RunState,
  options: Host,
): Promise<Config> {
  const goesBack =
    options.config.discovered && !request.config_discovered && path.isAbsolute(source);
  return goesBack
    ? loadConfig({ cwd: options.cwd, env: options.env, path: source })
    : options.config;
}

/** The plan file as it is now; the run's own copy if it came from stdin or is gone. */
async function reloadPlan(
  folder: RunFolder,
  { request }: RunState,
  { config, cwd, env }: Host,
  secrets: Secrets,
  warn: (warning: string) => void,
): Promise<Plan | undefined> {
  if (!request.plan) return undefined;
  const file = request.plan.path === null ? undefined : path.resolve(cwd, request.plan.path);
  const copy = fs.readFileSync(folder.path(request.plan.copy), 'utf8');
  if (file === undefined || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
    const from = Readable.from([Buffer.from(secrets.restore(copy, warn))]);
    return loadPlan({ from, config, cwd, env });
  }
  const plan = await loadPlan({ from: file, config, cwd, env });
  if (secrets.redact(plan.text) !== copy)
    warn(`${request.plan.path ?? ''} has changed; finished steps are matched by id`);
  return plan;
}

/** The stages that the run was asked for by name, less any that has been disabled since. */
function reloadSelection({ request }: RunState, stages: readonly Stage[]): string[] | undefined {
  const isOff = (name: string): boolean =>
    stages.some(({ id, enabled }) => id === name && !enabled);
  return request.stages?.filter((name) => !isOff(name) || request.forced?.includes(name));
}

/** Resolves a saved run's request again, and says what the resume's own options add to its journal. */
export async function prepareResume(
  folder: RunFolder,
  saved: RunState,
  given: ResumeOptions,
): Promise<{ prepared: PreparedRun; facts: LaterFact[] }> {
  const { options, graph, secrets, warnings } = await readRequest(folder, saved, given);
  const facts = resumeFacts(saved, graph, given, secrets);
  const ahead = withFacts(saved, facts);
  const prepared = prepareRun(options, {
    planFile: saved.request.plan_file,
    warnings,
    isFinished: (node) => passedAttempt(ahead, node) !== undefined,
  });
  return { prepared, facts };
}

/**
 * What a resume's own options add to the run's journal.
 * @throws {RouterError} for one that this run has no use for.
 */
function resumeFacts(
  state: RunState,
  graph: Graph,
  options: ValuesOf<typeof RESUME_OPTIONS>,
  secrets: Secrets,
): LaterFact[] {
  const given = readOptions(RESUME_OPTIONS, options);
  const { approve, answer, rounds, from, note, readOnlyChanges: choice } = given;
  if (from !== undefined && (answer ?? rounds) !== undefined)
    refuse('A stage that begins again needs no answer and no more rounds; give one or the other.');
  return [
    ...(approve ? approvals(state) : []),
    ...(answer === undefined ? [] : [answered(state, secrets.redact(answer))]),
    ...(choice === undefined ? [] : settlements(state, choice)),
    ...(rounds === undefined ? [] : grants(state, graph, rounds)),
    ...(from === undefined ? [] : [restart(state, graph, from)]),
    ...(note === undefined ? [] : [{ type: 'note_given', text: secrets.redact(note) } as const]),
  ];
}

function approvals({ progress, outcome, evidence }: RunState): LaterFact[] {
  if (outcome === 'held' && evidence) return [{ type: 'holds_accepted', tree: evidence.tree }];
  return [...progress.values()]
    .filter(({ approval }) => approval === 'awaited')
    .map(({ key }) => ({ type: 'approval_given', key }));
}

function answered({ progress, run_id }: RunState, text: string): LaterFact {
  const asker = [...progress.values()].find(({ question }) => question !== undefined);
  if (!asker) return refuse(`Run ${run_id} has asked no question. A note reaches its next agent.`);
  return { type: 'question_answered', key: asker.key, text };
}

function settlements({ attempts, run_id }: RunState, choice: 'keep' | 'undo'): LaterFact[] {
  const changers = attempts.filter(
    (attempt) =>
      attempt.access === 'read-only' && attempt.changes?.files.length && !hasPassed(attempt),
  );
  if (changers.length === 0) refuse(`No read-only stage of run ${run_id} changed a file.`);
  return changers.map((attempt) => ({
    type: 'read_only_changes_settled',
    id: idOf(attempt),
    choice,
  }));
}

function grants(state: RunState, graph: Graph, rounds: number): LaterFact[] {
  const gates = graph.nodes.filter(
    (node) =>
      graph.loopOf(node).length > 0 &&
      attemptsOf(state, node).at(-1)?.failure_kind === 'check_failed',
  );
  if (gates.length === 0) refuse(`Run ${state.run_id} did not stop at the end of a fix loop.`);
  return gates.map(({ key }) => ({ type: 'rounds_granted', key, rounds }));
}

function restart(state: RunState, graph: Graph, name: string): LaterFact {
  const starts = graph.nodes.filter(({ key, stage }) => key === name || stage.group === name);
  if (starts.length === 0) {
    const keys = graph.nodes.map(({ key }) => key);
    refuse(`Run ${state.run_id} has no stage '${name}'.${didYouMean(name, keys)}`);
  }
  // A killed router's last attempt may have an answer, about work that is now to be redone.
  const begun = [...state.attempts, ...state.running.map(({ start }) => start)];
  const keys = graph.nodes
    .filter((node) => starts.some((start) => graph.leadsTo(start, node)))
    .filter((node) => begun.some((attempt) => isAttemptOf(attempt, node)))
    .map(({ key }) => key);
  return { type: 'restarted', keys };
}

function refuse(message: string): never {
  throw new RouterError('usage', message);
}
