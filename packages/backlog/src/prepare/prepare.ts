import path from 'node:path';
import {
  BACKLOG_OPTIONS,
  enforceStrict,
  readOptions,
  RouterError,
  TASK_FILE_OPTIONS,
} from '@cli-router/core/internal';
import { chooseSetup, Secrets, type RunCommands } from '@cli-router/workflow/internal';
import { startedIn, type Backlog } from '../records/catalog.js';
import { backlogRoot } from '../records/folder.js';
import type { BacklogLimits, KeptSettings, TaskSource } from '../state/entries.js';
import type { Started } from '../state/facts/session.js';
import { applyEntry, type BacklogFact } from '../state/fold.js';
import { copyState, emptyState, type BacklogState } from '../state/state.js';
import { standingsOf } from '../state/task-states.js';
import type { TaskHead } from '../tasks/task.js';
import { changesTo } from './changes.js';
import { backlogConfig } from './config.js';
import type { BacklogOptions } from './options.js';
import { namedConfig, recallConfig, recallStart } from './recall.js';
import { isSettled, keepsSettings, limitsOf, settingsOf } from './settings.js';
import { findSource, readSource, type ListedTasks } from './source.js';
import { TaskWorkflows, type TaskPlan } from './workflows.js';

/** A request, resolved down to its tasks and their routes. Making one starts and writes nothing. */
export interface PreparedBacklog {
  /** With the config that tasks run with. */
  readonly options: BacklogOptions;
  readonly top: string;
  readonly source: TaskSource;
  readonly listed: ListedTasks;
  /** The backlog that this continues. */
  readonly earlier: Backlog | undefined;
  /** How many backlogs its source has, whatever their tags. */
  readonly siblings: number;
  readonly workflows: TaskWorkflows;
  readonly secrets: Secrets;
  readonly limits: BacklogLimits;
  readonly settings: KeptSettings;
  /** Tasks are added through its handle, so it stays up when it has none to do. */
  readonly isFed: boolean;
  /** The budget counts from nothing again. */
  readonly afresh: boolean;
  /** The state as it will be once the backlog has started. */
  readonly state: BacklogState;
  readonly warnings: readonly string[];
  /** The setup, and the checks of the tasks that wait. */
  readonly commands: RunCommands;
}

/** What a start records of its process. */
export type RouterIdentity = Pick<Started, 'supervisor' | 'sandbox'>;

/** Work on the branch alone needs only the journal, so a task file that is broken or gone cannot stop it. */
export const READ_NO_TASKS: typeof readSource = ({ tag }) =>
  Promise.resolve({ tasks: [], warnings: [], tag });

/** @throws {RouterError} for bad options, a bad task file, or a task whose run would be refused. */
export async function prepareBacklog(
  request: BacklogOptions,
  read = readSource,
): Promise<PreparedBacklog> {
  readOptions({ ...BACKLOG_OPTIONS, ...TASK_FILE_OPTIONS }, request);
  const again = 'backlog' in request.tasks ? request.tasks.backlog : undefined;
  const given = again === undefined ? request : await recallStart(request, again);
  const top = path.resolve(backlogRoot(given), '..', '..');
  const found = findSource(given, top);
  const likely = found.backlogs[0];
  const first = await read(given, found.source, likely?.state);
  const source = found.source.kind === 'feed' ? found.source : { ...found.source, tag: first.tag };
  const earlier = chooseEarlier(source, found.backlogs);
  const listed = earlier === likely ? first : await read(given, source, earlier?.state);

  if (earlier) requireSamePlace(earlier, given.cwd);
  if (earlier && given.readAs) await requireSameReading(given, earlier, listed);

  const kept =
    earlier && (again !== undefined || keepsSettings(earlier.state)) ? earlier : undefined;
  const config = backlogConfig({
    ...given,
    config: kept ? await recallConfig(given, kept) : given.config,
  });
  const secrets = new Secrets(config, given.env);
  const notes = [...config.warnings, ...listed.warnings];
  const state = earlier ? copyState(earlier.state) : { ...emptyState(), source };
  const settings = settingsOf(
    given,
    secrets.restoreAll(kept?.state.session?.settings ?? {}, (note) => notes.push(note)),
  );
  const setup = chooseSetup({ ...given, ...settings }, true);
  const defaults = { ...config.defaults, worktreeSetup: setup?.command };
  const options = { ...given, ...settings, config: { ...config, defaults }, unattended: true };
  const workflows = new TaskWorkflows(options);
  const limits = limitsOf(options, listed.tasks);
  const afresh = earlier !== undefined && isSettled(state);
  const prepared = {
    options,
    top,
    source,
    listed,
    earlier,
    workflows,
    secrets,
    limits,
    // What is said for one task must not become the way in which all are done.
    settings: given.alone
      ? { ...kept?.state.session?.settings, budget: settings.budget }
      : settings,
    isFed: 'feed' in request.tasks,
    afresh,
    state,
  };
  recordStart(prepared, state, { supervisor: '' }, (fact) =>
    applyEntry(state, { ...fact, time: new Date().toISOString() }),
  );

  const plans = waitingPlans(workflows, state);
  const warnings = [...new Set([...notes, ...plans.flatMap((plan) => plan.warnings)])];
  enforceStrict(options.strict, warnings);
  const commands = secrets.redactAll({ setup, checks: checksIn(plans) });
  return { ...prepared, siblings: found.backlogs.length, warnings, commands };
}

/** What the runs of the pending tasks would be. A backlog that is fed may get a plain task at any time. */
export function waitingPlans(workflows: TaskWorkflows, state: BacklogState): TaskPlan[] {
  const waiting = [...standingsOf(state).values()].filter((task) => task.state === 'pending');
  const plans = waiting.map(({ record }) => planFor(workflows, record.head));
  return state.source.kind === 'feed' ? [...plans, workflows.planOf({ route: {} })] : plans;
}

/** Each distinct command once. */
export function checksIn(plans: readonly TaskPlan[]): RunCommands['checks'] {
  const all = plans.flatMap(({ sourcedChecks }) => sourcedChecks);
  return [...new Map(all.map((check) => [check.command, check])).values()];
}

/** Records what a start does before any task. `record` must bring `state` up to date. */
export function recordStart(
  prepared: Omit<PreparedBacklog, 'siblings' | 'warnings' | 'commands'>,
  state: BacklogState,
  router: RouterIdentity,
  record: (fact: BacklogFact) => void,
): void {
  const { options, top, listed, limits, settings, afresh, secrets } = prepared;
  const cwd = path.relative(top, options.cwd) || '.';
  record({
    type: 'backlog_started',
    pid: process.pid,
    ...router,
    cwd,
    config: namedConfig(options.config, top),
    limits,
    settings: secrets.redactAll(settings),
    afresh,
  });
  const retried = options.retry ? limits.only : undefined;
  const redact = (text: string): string => secrets.redact(text);
  for (const fact of changesTo(state, listed.tasks, { redact, retried })) record(fact);
  const given = 'text' in options.tasks ? secrets.redact(options.tasks.text) : undefined;
  if (given !== undefined && given !== state.text) record({ type: 'tasks_given', text: given });
  for (const [task, standing] of options.retry ? standingsOf(state) : []) {
    if (standing.isChosen && (standing.state === 'failed' || standing.state === 'no_change'))
      record({ type: 'task_retried', task });
  }
}

/** Two readings of one list give the same work different ids, and so could have it paid for twice. */
function chooseEarlier(source: TaskSource, backlogs: readonly Backlog[]): Backlog | undefined {
  if (source.kind === 'feed') return backlogs[0];
  const ofTag = backlogs.filter(
    ({ state }) => 'group' in state.source && state.source.tag === source.tag,
  );
  const earlier = ofTag.find(
    ({ state }) => 'group' in state.source && state.source.group === source.group,
  );
  const rival = ofTag.find(
    (other) =>
      other !== earlier &&
      [...other.state.tasks.values()].some(({ progress }) => progress === 'landed'),
  );
  if (!rival) return earlier;
  const how = `${source.group ? 'without' : 'with'} --group`;
  throw new RouterError(
    'usage',
    `Backlog ${rival.id} ran these tasks ${how}. Go on ${how}, or first merge or discard it.`,
  );
}

/** Another reading would give landed work to other tasks, and have it paid for again. */
async function requireSameReading(
  options: BacklogOptions,
  { id, state }: Backlog,
  asked: ListedTasks,
): Promise<void> {
  const usual = await readSource({ ...options, readAs: undefined }, state.source, state).catch(
    () => asked,
  );
  const ids = new Set(asked.tasks.map((task) => task.id));
  const isLost = (task: TaskHead): boolean =>
    !ids.has(task.id) && state.tasks.get(task.id)?.progress === 'landed';
  if (usual.tasks.some(isLost))
    throw new RouterError(
      'usage',
      `Backlog ${id} read this file in another way. Go on without --tasks, or first merge or discard it.`,
    );
}

/** A run goes on only in the folder in which it began. */
function requireSamePlace(backlog: Backlog, cwd: string): void {
  const { id, state } = backlog;
  const origin = startedIn(backlog);
  if (path.relative(origin, cwd) === '' || ![...state.tasks.values()].some(({ work }) => work?.run))
    return;
  throw new RouterError(
    'usage',
    `Backlog ${id} has unfinished tasks that were started in ${origin}; go on with it there.`,
  );
}

function planFor(workflows: TaskWorkflows, task: TaskHead): TaskPlan {
  try {
    return workflows.planOf(task);
  } catch (cause) {
    const isOwn = Object.values(task.route).some(Boolean) || task.workflow !== undefined;
    if (!(cause instanceof RouterError) || !isOwn) throw cause;
    throw new RouterError(cause.code, `Task '${task.id}': ${cause.message}`, { cause });
  }
}
