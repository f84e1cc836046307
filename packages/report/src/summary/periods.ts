import { sum } from './collections.js';
import type { ReportAttempt, ReportWait } from './model.js';

/** In epoch milliseconds. */
export interface Period {
  readonly start: number;
  readonly end: number;
}

export function attemptPeriod(attempt: ReportAttempt, now: string): Period | undefined {
  return periodOf(attempt.started_at, attempt.running ? now : attempt.finished_at);
}

/** The part of a wait that has passed. */
export function waitPeriod({ from, until }: ReportWait, now: string): Period | undefined {
  return periodOf(from, Date.parse(until) < Date.parse(now) ? until : now);
}

function periodOf(from: string | null, to: string | null): Period | undefined {
  const start = Date.parse(from ?? '');
  const end = Date.parse(to ?? '');
  return start <= end ? { start, end } : undefined;
}

/** In order, with those that overlap or lie within `gap` of each other made one. */
export function joinPeriods(periods: readonly Period[], gap = 0): Period[] {
  const joined: Period[] = [];
  for (const { start, end } of periods.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (!last || start - last.end > gap) joined.push({ start, end });
    else joined[joined.length - 1] = { start: last.start, end: Math.max(last.end, end) };
  }
  return joined;
}

/** Time on the clock: what overlaps counts once. */
export function secondsCovered(periods: readonly (Period | undefined)[]): number {
  const joined = joinPeriods(periods.filter((period) => period !== undefined));
  return sum(joined.map(({ start, end }) => end - start)) / 1000;
}
