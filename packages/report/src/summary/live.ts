// What a run or a backlog is doing at this moment.
import {
  backlogReceipt,
  isLive,
  readBacklog,
  taskRuns,
  type Backlog,
  type RunWork,
  type StopReason,
  type TaskState,
  type Work,
} from '@cli-router/backlog/internal';
import { oneLine, sumUsage, type Usage } from '@cli-router/core/internal';
import { timestamp } from '@cli-router/store/internal';
import {
  eventOf,
  keyOf,
  readLatestActivity,
  RunBoard,
  runReader,
  usageOf,
  type RunState,
} from '@cli-router/workflow/internal';
import { tally } from './collections.js';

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
    /** The dollars spent of a budget that is for each day; `null` for any other. */
    readonly spent_today: number | null;
    readonly tasks: Readonly<Partial<Record<TaskState, number>>>;
  } | null;
}

/** `undefined` if it is not live, or has recorded nothing yet. */
export function readLive(work: Work): LiveWork | undefined {
  if (work.kind === 'run') return isLive(work) ? liveRun(work) : undefined;
  const backlog = readBacklog(work);
  return backlog.live ? liveBacklog(backlog) : undefined;
}

function liveRun(work: RunWork): LiveWork | undefined {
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

export function liveBacklog(backlog: Backlog): LiveWork {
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
  const usage = sumUsage(spent);
  const earlier = (state.day?.spentBefore ?? 0) - state.spentBefore;
  const tasks = tally(backlogReceipt(backlog).tasks.map((task) => task.state));
  const { limits, paused, startedAt = state.createdAt } = state.session ?? {};
  return {
    kind: 'backlog',
    id,
    dir,
    ...withFirstStage(runs),
    started_at: startedAt,
    usage,
    budget: limits?.budget ?? null,
    backlog: {
      phase: phaseOf(backlog),
      paused: paused ?? null,
      until: limits?.until ?? null,
      spent_today: limits?.budget_per ? (usage.cost_usd ?? 0) - earlier : null,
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

/** A stage that is at work, or waits for a provider. */
export interface LiveStage {
  readonly stage_id: string;
  readonly tool: string;
  readonly model: string | null;
  readonly effort: string | null;
  readonly round: number;
  readonly started_at: string | null;
  readonly waiting_until: string | null;
  /** The last thing that it did, as one line of plain text. */
  readonly activity: string | null;
  readonly activity_at: string | null;
}

interface RunNow {
  readonly state: RunState;
  readonly stages: readonly LiveStage[];
  readonly usage: Usage;
}

/** `undefined` for a run that has recorded nothing yet. */
function runNow({ dir }: RunWork): RunNow | undefined {
  const board = new RunBoard();
  const steps = runReader(dir)();
  const state = steps.at(-1)?.state;
  if (!state) return undefined;
  for (const step of steps) {
    const event = eventOf(step.entry, step.state, dir);
    if (event) board.apply(event);
  }

  const activities = readLatestActivity(dir).filter(({ key, time }) => {
    const row = board.rows.find((candidate) => candidate.key === key);
    const since = Math.max(row?.startedAt ?? 0, Date.parse(state.opened_at));
    // A resumed stage may go straight to its checks, and is then still pending.
    return (row?.state === 'running' || row?.state === 'pending') && Date.parse(time) >= since;
  });
  for (const activity of activities) board.note(activity);

  const starts = [...state.attempts, ...state.running.map(({ start }) => start)];
  const stages = board.rows
    .filter((row) => row.state === 'running' || row.state === 'waiting')
    .map(({ key, round, route, startedAt, activity }): LiveStage => {
      const wait = state.waiting.find((candidate) => candidate.key === key);
      const last = starts.findLast(
        (start) => keyOf(start) === key && (!wait || start.tool === wait.tool),
      );
      return {
        stage_id: last?.stage_id ?? key,
        tool: wait?.tool ?? last?.tool ?? route,
        model: last?.model ?? null,
        effort: last?.effort ?? null,
        round,
        started_at: startedAt === undefined ? null : timestamp(startedAt),
        waiting_until: wait?.until ?? null,
        activity: activity || null,
        activity_at: activities.find((candidate) => candidate.key === key)?.time ?? null,
      };
    });
  return { state, stages, usage: usageOf(state) };
}
