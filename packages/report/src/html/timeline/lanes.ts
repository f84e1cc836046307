import { groupBy } from '../../summary/collections.js';
import type { Report, ReportAttempt, ReportTask } from '../../summary/model.js';
import { attemptPeriod, joinPeriods, waitPeriod, type Period } from '../../summary/periods.js';
import { wasUnavailable } from '../../summary/providers.js';

export const BAR_HEIGHT = 20;
const ROW_HEIGHT = BAR_HEIGHT + 4;
export const LANE_GAP = 14;
export const NAME_HEIGHT = 16;
/** SVG does not wrap text, and this many letters fit a phone. */
const NAME_LINE = /.{1,24}/gsu;

export interface Bar extends Period {
  readonly task: ReportTask;
  readonly attempt: ReportAttempt;
  readonly y: number;
}

export interface Lane {
  readonly provider: string;
  /** Its name, as the lines above it. */
  readonly name: readonly string[];
  readonly top: number;
  readonly bottom: number;
  readonly bars: readonly Bar[];
  readonly waits: readonly Period[];
}

/** A lane for each provider, with as many rows as it had attempts at once. In pixels. */
export function layOutLanes({ tasks, providers, generated_at: now }: Report): Lane[] {
  const timed = tasks.flatMap((task) =>
    task.attempts.flatMap((attempt) => {
      const period = attempt.skipped ? undefined : attemptPeriod(attempt, now);
      return period ? [{ ...period, task, attempt }] : [];
    }),
  );
  const attempts = groupBy(timed, ({ attempt }) => attempt.provider);
  const waits = groupBy(
    tasks.flatMap((task) => task.waits),
    ({ provider }) => provider,
  );
  let next = LANE_GAP / 2;
  return providers.map(({ provider }) => {
    const name = provider.match(NAME_LINE) ?? [];
    const top = next + name.length * NAME_HEIGHT;
    const rowEnds: number[] = [];
    const bars = (attempts.get(provider) ?? [])
      .sort((a, b) => a.start - b.start)
      .map((bar) => {
        const free = rowEnds.findIndex((end) => end <= bar.start);
        const row = free === -1 ? rowEnds.length : free;
        rowEnds[row] = bar.end;
        return { ...bar, y: top + row * ROW_HEIGHT };
      });
    const bottom = top + Math.max(rowEnds.length - 1, 0) * ROW_HEIGHT + BAR_HEIGHT;
    const waited = waits.get(provider)?.flatMap((wait) => waitPeriod(wait, now) ?? []) ?? [];
    next = bottom + LANE_GAP;
    return { provider, name, top, bottom, bars, waits: joinPeriods(waited) };
  });
}

export function kindOf({ attempt }: Bar): 'work' | 'rejected' | 'down' {
  if (attempt.failure_kind === null || attempt.failure_kind === 'interrupted') return 'work';
  return wasUnavailable(attempt) ? 'down' : 'rejected';
}

/** Each attempt that a provider turned away, with the one that took its place. */
export function fallbacksOf(lanes: readonly Lane[]): [from: Bar, to: Bar][] {
  const byStage = groupBy(
    lanes.flatMap(({ bars }) => bars).sort((a, b) => a.start - b.start),
    ({ task, attempt }) => JSON.stringify([task.id, attempt.stage_id]),
  );
  return [...byStage.values()].flatMap((bars) =>
    bars.flatMap((bar, index): [Bar, Bar][] => {
      const before = bars[index - 1];
      const tookOver = bar.attempt.reason?.kind === 'fallback';
      return before && tookOver && kindOf(before) === 'down' ? [[before, bar]] : [];
    }),
  );
}
