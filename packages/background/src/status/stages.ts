import type { RunWork } from '@cli-router/backlog/internal';
import type { Usage } from '@cli-router/core/internal';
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

export interface RunNow {
  readonly state: RunState;
  readonly stages: readonly LiveStage[];
  readonly usage: Usage;
}

/** `undefined` for a run that has recorded nothing yet. */
export function runNow({ dir }: RunWork): RunNow | undefined {
  const [board, steps] = [new RunBoard(), runReader(dir)()];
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
