// What is live in a project and what waits for its user, from the summary of each run and backlog.
import {
  backlogRoot,
  isLive,
  lastAtWork,
  listBacklogs,
  standaloneRuns,
  taskFileOf,
  type Backlog,
  type BacklogReceipt,
  type RunWork,
  type Scope,
} from '@cli-router/backlog/internal';
import { counted, RouterError } from '@cli-router/core/internal';
import { listProjects, RememberedQuotas, runRoot, type Quota } from '@cli-router/store/internal';
import { readRunAt, readRunState, type Command, type Step } from '@cli-router/workflow/internal';
import { liveBacklog, readLive, type LiveWork } from '../summary/live.js';
import type { Report, ReportPullRequest } from '../summary/model.js';
import { tasksToMerge } from '../summary/needs.js';
import { needWords } from '../words/needs.js';
import { reportOnBacklog } from './backlog.js';
import { branchStates, summariseRun, type BranchStates } from './run.js';

/** How far back to look for runs that have paused, or wait to be merged. */
const RECENT_RUNS = 10;

export interface Status {
  readonly live: readonly LiveWork[];
  readonly needs: readonly StatusNeed[];
  readonly pull_requests: readonly ReportPullRequest[];
  /** Of every account that a router on this machine has heard of. */
  readonly quota: readonly Quota[];
  /** One for each run or backlog whose records cannot be read. */
  readonly warnings: readonly string[];
}

/** A need of a summary, or its advice to merge, with the run or backlog that has it. */
export interface StatusNeed {
  readonly kind: Report['kind'];
  readonly id: string;
  readonly next_step: Step;
  /** The tasks that it is about. */
  readonly tasks: readonly string[];
  /** The question, or why it stopped. */
  readonly text: string;
  /** The same, with the task that it is about. */
  readonly sentence: string;
  readonly command: Command | null;
  /** The branch of its own that holds its work. */
  readonly branch: string | null;
  /** Where a backlog's tasks come from. */
  readonly origin: Pick<BacklogReceipt, 'source' | 'task_file'> | null;
}

export interface StatusOptions {
  /** Keeps what git said of each run's branch, for a caller that polls. */
  readonly known?: BranchStates | undefined;
}

/** What is live in a project, and what waits for the user. It only reads. */
export async function readStatus(
  scope: Scope,
  { known = new Map() }: StatusOptions = {},
): Promise<Status> {
  const warnings: string[] = [];
  const warn = (error: unknown): [] => {
    if (!(error instanceof RouterError)) throw error;
    warnings.push(error.message);
    return [];
  };
  const readable = <Item>(read: () => Item | Item[]): Item | Item[] => {
    try {
      return read();
    } catch (error) {
      return warn(error);
    }
  };

  const backlogs = [readable(() => listBacklogs(scope, warn))].flat();
  const runs = standaloneRuns(scope, backlogs);
  const liveRuns = runs.filter(isLive);
  const recent = runs.slice(0, RECENT_RUNS);
  const last = lastAtWork(backlogs, recent);
  const waiting = recent
    .filter((run) => !liveRuns.includes(run))
    .flatMap((run) => readable(() => (mayWait(run, run === last) ? readRunAt(run.dir) : [])));
  await branchStates(scope, waiting, known).catch(warn);

  const summaries: { report: Report; backlog?: Backlog }[] = [];
  for (const backlog of backlogs)
    summaries.push({ backlog, report: await reportOnBacklog(backlog, { brief: true }) });
  for (const run of waiting)
    summaries.push({ report: summariseRun(run, { brief: true }, known.get(run.id) ?? null) });
  const needs = summaries.flatMap(({ report, backlog }) => needsIn(report, backlog));
  const pull_requests = summaries.flatMap(({ report }) => report.pull_requests ?? []);
  const live = [
    ...backlogs.flatMap((one) => (one.live ? readable(() => liveBacklog(one)) : [])),
    ...liveRuns.flatMap((run) => readable(() => readLive(run) ?? [])),
  ];
  return { live, needs, pull_requests, quota: new RememberedQuotas(scope).list(), warnings };
}

/** A run that failed or was cut off matters only while it is the last; one that paused, until it goes on. */
function mayWait({ dir }: RunWork, isLast: boolean): boolean {
  const state = readRunState(dir);
  if (state?.status === 'succeeded') return state.branch !== null;
  return state !== undefined && state.workflow !== null && (isLast || state.status === 'paused');
}

function needsIn(report: Report, backlog?: Backlog): StatusNeed[] {
  const { kind, id, branch, tasks: all } = report;
  const job = {
    kind,
    id,
    branch,
    origin: backlog
      ? { source: backlog.state.source, task_file: taskFileOf(backlog) ?? null }
      : null,
  };
  const idsIn = (state: string): string[] =>
    all.filter((task) => task.state === state).map((task) => task.id);
  const needs = report.needs
    .filter((need) => need.kind !== 'caution' && (backlog ?? need.kind !== 'no_change'))
    .map((need) => {
      const { step, task_ids, message, command } = need;
      const tasks = task_ids.length > 0 ? task_ids : idsIn('pending');
      const about = backlog
        ? { tasks, sentence: needWords(need) }
        : { tasks: [], sentence: message };
      return { ...job, ...about, next_step: step, text: message, command };
    });
  const delivery = report.next.flatMap(({ step, command }) => {
    const words = deliveryOf(report, step);
    return words ? { ...job, ...words, next_step: step, sentence: words.text, command } : [];
  });
  return [...needs, ...delivery];
}

/** The work that a step would hand over, if it is one that does. */
function deliveryOf(report: Report, step: Step): Pick<StatusNeed, 'tasks' | 'text'> | undefined {
  if (step === 'push') {
    const tasks = report.pull_requests?.flatMap(({ reworked }) => reworked) ?? [];
    return { tasks, text: `${counted(tasks.length, 'task')} reworked, and not pushed` };
  }
  if (step !== 'merge') return undefined;
  const tasks = tasksToMerge(report);
  const work =
    report.kind === 'backlog'
      ? `${counted(tasks.length, 'task')} landed`
      : (report.tasks[0]?.outcome ?? 'done');
  return { tasks, text: `${work}, and not merged` };
}

export interface ProjectStatus extends Pick<Status, 'live' | 'needs'> {
  /** The folder in which to type its commands. */
  readonly dir: string;
}

export interface MachineStatus extends Pick<Status, 'quota' | 'warnings'> {
  /** Those that are live or need the user, by their paths. */
  readonly projects: readonly ProjectStatus[];
}

/** The status of this project, and of every other in which the user has run a router. */
export async function readAllStatuses(scope: Scope): Promise<MachineStatus> {
  const { config, env } = scope;
  const known = [{ cwd: scope.cwd, run_dir: runRoot(config, scope) }, ...listProjects(scope)];
  const projects = new Map<string, ProjectStatus>();
  const warnings = new Set<string>();
  // Several folders of a repository have the same backlogs, which the first of them shows.
  const shown = new Set<string>();
  const places = new Map(known.map((project) => [`${project.cwd}\0${project.run_dir}`, project]));
  for (const { cwd, run_dir: runDir } of [...places.keys()]
    .sort()
    .flatMap((key) => places.get(key) ?? [])) {
    const status = await readStatus({
      cwd,
      env,
      config: { ...config, defaults: { ...config.defaults, runDir } },
    });
    const keyOf = ({ kind, id }: { kind: string; id: string }): string =>
      `${kind === 'run' ? runDir : backlogRoot({ cwd })}\0${id}`;
    const live = status.live.filter((job) => !shown.has(keyOf(job)));
    const needs = status.needs.filter((job) => !shown.has(keyOf(job)));
    for (const job of [...live, ...needs]) shown.add(keyOf(job));
    for (const warning of status.warnings) warnings.add(warning);
    if (live.length + needs.length === 0) continue;
    const before = projects.get(cwd) ?? { live: [], needs: [] };
    projects.set(cwd, {
      dir: cwd,
      live: [...before.live, ...live],
      needs: [...before.needs, ...needs],
    });
  }
  return {
    projects: [...projects.values()],
    quota: new RememberedQuotas(scope).list(),
    warnings: [...warnings],
  };
}
