import { formatDuration, oneLine } from '@cli-router/core/internal';
import type { SavedAttempt } from '@cli-router/workflow/internal';
import { paint } from './print.js';

const LABEL_LENGTH = 30;
const NOTE_LENGTH = 28;

/** One bar for each attempt, on a common scale. Time in which nothing ran is left out. */
export function timelineLines(attempts: readonly SavedAttempt[], columns: number): string[] {
  const spans = closeGaps(
    attempts.map((attempt) => ({
      attempt,
      start: Date.parse(attempt.started_at ?? '') / 1000 || 0,
      seconds: attempt.duration_seconds ?? 0,
      label: oneLine(`${attempt.stage_id} (${attempt.tool})`, LABEL_LENGTH),
    })),
  );
  const total = Math.max(...spans.map(({ start, seconds }) => start + seconds), 0.001);
  const labelWidth = Math.max(...spans.map(({ label }) => label.length));
  const width = Math.max(Math.min(columns, 120) - labelWidth - NOTE_LENGTH - 4, 10);
  return spans.map(({ attempt: { failure_kind }, start, seconds, label }) => {
    const from = Math.min(Math.round((start / total) * width), width - 1);
    const length = Math.min(Math.max(Math.round((seconds / total) * width), 1), width - from);
    const bar = paint(
      'stdout',
      failure_kind ? 'red' : 'green',
      (failure_kind ? '░' : '█').repeat(length),
    );
    const note = oneLine(`${formatDuration(seconds)} ${failure_kind ?? ''}`, NOTE_LENGTH);
    return `  ${label.padEnd(labelWidth)} ${' '.repeat(from)}${bar}${' '.repeat(width - from - length)} ${note}`;
  });
}

/** A run that was resumed the next morning would otherwise be two dots and a night. */
function closeGaps<Span extends { start: number; seconds: number }>(
  spans: readonly Span[],
): Span[] {
  let idle = 0;
  let busyUntil = 0;
  return spans
    .toSorted((a, b) => a.start - b.start)
    .map((span) => {
      idle += Math.max(span.start - busyUntil, 0);
      busyUntil = Math.max(busyUntil, span.start + span.seconds);
      return { ...span, start: span.start - idle };
    });
}
