import { sum } from '../../summary/collections.js';
import { joinPeriods, secondsCovered, type Period } from '../../summary/periods.js';
import { dayOf, minuteOf, secondOf } from '../clock.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const STEPS = [
  ...[1, 2, 5, 10, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];
const MOST_TICKS = 9;
/** The width that stands for a time in which nothing ran, as a share of the rest. */
const BREAK = 0.03;

export interface TimeScale {
  /** From 0 at the first moment to 1 at the last. */
  readonly at: (time: number) => number;
  readonly ticks: readonly { readonly at: number; readonly label: string }[];
  /** The middle of each time that is left out. */
  readonly breaks: readonly number[];
}

/** Leaves out long times in which nothing ran, such as the day between two nights. */
export function timeScale(periods: readonly Period[]): TimeScale {
  const parts = joinPeriods(periods, Math.max(secondsCovered(periods) * SECOND * 0.2, MINUTE));
  const shown = Math.max(sum(parts.map(({ start, end }) => end - start)), 1);
  const width = shown * (1 + BREAK * (parts.length - 1));
  const at = (time: number): number => {
    const passed = parts.map(({ start, end }, index) =>
      time < start ? 0 : Math.min(time, end) - start + (index > 0 ? shown * BREAK : 0),
    );
    return sum(passed) / width;
  };
  const step = STEPS.find((size) => shown / size <= MOST_TICKS) ?? daysFor(shown);
  return {
    at,
    ticks: parts
      .flatMap((part) => roundTimes(part, step))
      .map((time) => ({ at: at(time), label: labelOf(time, step) })),
    breaks: parts.slice(1).map(({ start }) => at(start) - (shown * BREAK) / width / 2),
  };
}

function daysFor(length: number): number {
  return Math.ceil(length / MOST_TICKS / (24 * HOUR)) * 24 * HOUR;
}

/** Multiples of `step` on the local clock. */
function roundTimes({ start, end }: Period, step: number): number[] {
  const offset = new Date(start).getTimezoneOffset() * MINUTE;
  const first = Math.ceil((start - offset) / step) * step + offset;
  const length = Math.floor((end - first) / step) + 1;
  return Array.from({ length }, (_, index) => first + index * step);
}

function labelOf(time: number, step: number): string {
  if (step < MINUTE) return secondOf(time);
  return step >= 6 * HOUR && minuteOf(time) === '00:00' ? dayOf(time) : minuteOf(time);
}
