import { formatDuration, formatUsage, plainText } from '@cli-router/core/internal';
import { tally } from '@cli-router/report/internal';
import { countdown, type RunSummary, type StageRow } from '@cli-router/workflow/internal';
import type { Size } from '../terminal/display.js';
import {
  firstLines,
  fit,
  pad,
  paint,
  table,
  widthOf,
  windowStart,
  wrapProse,
  type Cell,
  type Tone,
} from '../text/layout.js';
import type { Done, Notice, Screen } from '../ui/screen.js';
import { spinner, TICK_MS } from '../widgets/wait.js';
import type { RunProgress } from './run-progress.js';
import type { TranscriptLine } from './transcript.js';

export interface PanelOptions<Result> {
  readonly until: () => Done<Result> | undefined;
  readonly isStopping: () => boolean;
  readonly stop: () => void;
}

/** The time of the first Esc. One stray key must not end an hour's work. */
type AskedAt = number | undefined;
const CONFIRM_MS = 3000;

export function panel<Result>(
  run: RunProgress,
  options: PanelOptions<Result>,
): Screen<AskedAt, Result> {
  const isAsking = (askedAt: AskedAt): boolean =>
    askedAt !== undefined && Date.now() - askedAt < CONFIRM_MS;
  return {
    title: ['Running workflow'],
    modal: true,
    tickMs: TICK_MS,
    until: options.until,
    initial: undefined,
    view: (askedAt, area) => {
      const prompt = options.isStopping()
        ? 'Stopping the agents…'
        : isAsking(askedAt) && 'Press Esc again to stop the run. It can be resumed.';
      const lines = panelLines(run, { ...area, height: area.height - 1 });
      const body = Array.from({ length: area.height - 1 }, (_, row) => lines[row] ?? '');
      return { lines: [...body, paint('warning', prompt || '')] };
    },
    aside: () => progressOf(run),
    bindings: [
      {
        keys: ['escape'],
        hint: 'stop',
        help: 'Stop the run, when pressed twice',
        act: (askedAt) => {
          if (!isAsking(askedAt)) return Date.now();
          options.stop();
          return undefined;
        },
      },
    ],
  };
}

export function progressOf(run: RunProgress): string {
  const { rows } = run.board;
  const passed = rows.filter(({ state }) => state === 'passed').length;
  const elapsed = formatDuration((Date.now() - run.startedAt) / 1000);
  const cost = formatUsage({ ...run.usage, input_tokens: null, output_tokens: null });
  return [`${passed}/${rows.length} done`, elapsed, cost].filter(Boolean).join(' · ');
}

export function panelLines(
  { board, notes, transcript }: RunProgress,
  { width, height }: Size,
): string[] {
  const { rows } = board;
  const shown = inFocus(rows, Math.max(Math.ceil(height / 2), 2));
  const top = stageLines(shown, width, Date.now());
  if (shown.length < rows.length)
    top.push(paint('faint', hiddenWords(rows.filter((row) => !shown.includes(row)))));

  const noteRoom = Math.ceil(height / 4);
  const recent: string[] = [];
  for (const note of notes.toReversed()) {
    const lines = firstLines(noteLines(note, width), Math.min(noteRoom, 3));
    if (recent.length + lines.length > noteRoom) break;
    recent.unshift(...lines);
  }
  if (recent.length > 0) top.push('', ...recent);

  const room = height - top.length - 1;
  const output = room > 0 ? transcript.lines.slice(-room) : [];
  if (output.length === 0) return top;

  return [...top, paint('faint', '─'.repeat(width)), ...transcriptLines(output, width)];
}

/** As many rows as fit: first those at work, wherever they are, and then their neighbours. */
function inFocus(rows: readonly StageRow[], room: number): readonly StageRow[] {
  if (rows.length <= room) return rows;
  const count = room - 1;
  const active = rows.filter(({ state }) => state === 'running' || state === 'waiting');
  const focus = active[0]
    ? rows.indexOf(active[0])
    : rows.findLastIndex(({ state }) => state !== 'pending');
  const start = windowStart(rows.length, count, focus);
  const kept = [...new Set([...active, ...rows.slice(start, start + count)])].slice(0, count);
  return rows.filter((row) => kept.includes(row));
}

function hiddenWords(hidden: readonly StageRow[]): string {
  const counts = Object.entries(tally(hidden.map(({ state }) => state)));
  return `  and ${counts.map(([state, count]) => `${count} ${state}`).join(', ')}`;
}

// The parts that the running panel and the summary have in common.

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
export function transcriptLines(lines: readonly TranscriptLine[], width: number): string[] {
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
