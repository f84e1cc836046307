// The parts that the running panel and the summary have in common.
import { formatDuration, plainText } from '@cli-router/core/internal';
import { countdown, type RunSummary, type StageRow } from '@cli-router/workflow/internal';
import { fit, pad, widthOf, wrapProse } from '../text/layout.js';
import { paint, type Tone } from '../text/style.js';
import { table, type Cell } from '../text/table.js';
import type { Notice } from '../ui/screen.js';
import { spinner } from '../widgets/wait.js';
import type { TranscriptLine } from './transcript.js';

export const MARKS = {
  pending: { text: '·', tone: 'faint' },
  running: { text: '●', tone: 'accent' },
  waiting: { text: '◷', tone: 'warning' },
  paused: { text: '‖', tone: 'warning' },
  passed: { text: '✓', tone: 'good' },
  succeeded: { text: '✓', tone: 'good' },
  failed: { text: '✗', tone: 'bad' },
  interrupted: { text: '■', tone: 'warning' },
  skipped: { text: '–', tone: 'faint' },
  unknown: { text: '?', tone: 'faint' },
} as const satisfies Record<StageRow['state'] | RunSummary['status'], { text: string; tone: Tone }>;

export function stageLines(rows: readonly StageRow[], width: number, now: number): string[] {
  const cells = rows.map((row) => cellsOf(row, now));
  return cells.map(table(cells, width));
}

function cellsOf(row: StageRow, now: number): Cell[] {
  const { state, round, startedAt, finishedAt = now } = row;
  const { text, tone } = MARKS[state];
  const mark = state === 'running' ? spinner(now) : text;

  return [
    { text: `${mark} ${state}`, tone },
    { text: row.key, tone: startedAt === undefined && state !== 'passed' ? 'faint' : 'strong' },
    { text: row.route, tone: 'faint' },
    { text: round > 1 ? `round ${round}` : '', tone: 'warning' },
    startedAt === undefined ? '' : formatDuration((finishedAt - startedAt) / 1000),
    state === 'waiting' ? countdown(row, now) : row.activity,
  ];
}

export function noteLines({ tone, text }: Notice, width: number): string[] {
  return wrapProse(text, width).map((line) => paint(tone, line));
}

/** Each line after its stage's name. The page clips those that are too long. */
export function transcriptLines(
  lines: readonly TranscriptLine[],

  width: number,
): string[] {
  const room = Math.min(Math.max(...lines.map(({ key }) => widthOf(key))), Math.floor(width / 5));
  return lines.map(({ key, text }) => {
    // After a carriage return, a progress bar has drawn itself again.
    const plain =
      plainText(text.slice(0, width * 8))
        .trimEnd()
        .split('\n')
        .at(-1) ?? '';
    return paint('faint', `${pad(fit(key, room), room)} │ `) + plain.replaceAll('\t', '    ');
  });
}
