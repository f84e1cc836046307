import {
  backlogReceipt,
  taskRuns,
  type Backlog,
  type RunWork,
  type StopReason,
  type TaskState,
} from '@cli-router/backlog/internal';
import { oneLine, sumUsage, type Usage } from '@cli-router/core/internal';
import { runNow, type LiveStage } from './stages.js';

const TITLE_LENGTH = 200;

/** A run that a router is driving: on its own, or as a backlog's task. */
export interface LiveRun {
  readonly task_id: string | null;
  /** The task's title, or the start of the prompt. */
  readonly title: string;
  /** `null` while a task's worktree is being made. */
  readonly run_id: string | null;
  /** Empty between two stages. */
  readonly stages: readonly LiveStage[];
}

export interface LiveWork {
  readonly kind: 'run' | 'backlog';
  readonly id: string;
  readonly dir: string;
  /** When its router took it up. */
  readonly started_at: string;
  /** These three are those of the first stage in `runs`. */
  readonly stage_id: string | null;
  readonly tool: string | null;
  readonly waiting_until: string | null;
  readonly runs: readonly LiveRun[];
  /** Of the attempts that have ended. */
  readonly usage: Usage;
  readonly budget: number | null;
  /** `null` for a run. */
  readonly backlog: {
    readonly phase: 'preparing' | 'running' | 'paused' | 'stopping';
    readonly paused: StopReason | null;
    readonly until: string | null;
    readonly tasks: Readonly<Partial<Record<TaskState, number>>>;
  } | null;
}

/** `undefined` for a run that has recorded nothing yet. */
export function describeRun(work: RunWork): LiveWork | undefined {
  const now = runNow(work);
  if (!now) return undefined;
  const { state, stages, usage } = now;
  const title = oneLine(state.user_prompt, TITLE_LENGTH);
  return {
    ...work,
    ...withFirstStage([{ task_id: null, title, run_id: work.id, stages }]),
    started_at: state.opened_at,
    usage,
    budget: state.request.budget ?? null,
    backlog: null,
  };
}

export function describeBacklog(backlog: Backlog): LiveWork {
  const { id, dir, state } = backlog;
  const running = taskRuns(backlog).map((task) => ({ ...task, now: task.run && runNow(task.run) }));
  const runs = running.map(({ task, title, run, now }) => ({
    task_id: task,
    title: oneLine(title, TITLE_LENGTH),
    run_id: run?.id ?? null,
    stages: now?.stages ?? [],
  }));
  // The backlog hears what a run has spent only when that stops.
  const spent = [...state.tasks.values()]
    .flatMap((task) => task.runs)
    .filter(({ period }) => period === state.period)
    .map((run) => running.find((task) => task.run?.id === run.id)?.now?.usage ?? run.usage);
  const tasks: Partial<Record<TaskState, number>> = {};
  for (const task of backlogReceipt(backlog).tasks)
    tasks[task.state] = (tasks[task.state] ?? 0) + 1;

  const { limits, paused, startedAt = state.createdAt } = state.session ?? {};
  return {
    kind: 'backlog',
    id,
    dir,
    ...withFirstStage(runs),
    started_at: startedAt,
    usage: sumUsage(spent),
    budget: limits?.budget ?? null,
    backlog: {
      phase: phaseOf(backlog),
      paused: paused ?? null,
      until: limits?.until ?? null,
      tasks,
    },
  };
}

function phaseOf({ state: { session } }: Backlog): NonNullable<LiveWork['backlog']>['phase'] {
  if (session?.stop) return 'stopping';
  if (session?.paused) return 'paused';
  return session?.isPreparing ? 'preparing' : 'running';
}

function withFirstStage(
  runs: readonly LiveRun[],
): Pick<LiveWork, 'runs' | 'stage_id' | 'tool' | 'waiting_until'> {
  const [first] = runs.flatMap(({ stages }) => stages);
  const { stage_id = null, tool = null, waiting_until = null } = first ?? {};
  return { runs, stage_id, tool, waiting_until };
}
