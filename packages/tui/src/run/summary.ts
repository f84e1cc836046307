import path from 'node:path';
import { formatDuration, formatUsage } from '@cli-router/core';
import { readArtifact, type Receipt } from '@cli-router/workflow';
import type { Session } from '../session.js';
import { firstLines, fit, wrap } from '../text/layout.js';
import { paint } from '../text/style.js';
import type { Screen } from '../ui/screen.js';
import { pager } from '../widgets/pager.js';
import { condense } from './condenser.js';
import type { LiveRun } from './live-run.js';
import { MARKS, noteLines, stageLines, transcriptLines } from './run-lines.js';
import { KEPT_LINES } from './transcript.js';

const ANSWER_BYTES = 32_000;

export function summary(
  session: Session,
  run: LiveRun,
  receipt: Receipt,
): Screen<number, 'back' | 'open' | 'resume'> {
  const { error, status } = receipt;
  const { text: mark, tone } = MARKS[status ?? 'unknown'];
  const usage = formatUsage(receipt.usage);
  const output = outputOf(run, receipt);
  return pager({
    title: ['Summary'],
    head: (width) => [
      paint(tone, `${mark} ${outcomeOf(receipt)}`) + paint('faint', usage && ` · ${usage}`),
      ...firstLines(wrap(session.shorten(receipt.run_dir ?? ''), width), 3).map((line) =>
        paint('faint', line),
      ),
      '',
    ],
    lines: (width) => [
      ...(error && status === 'failed' ? [...noteLines({ tone, text: error }, width), ''] : []),
      ...stageLines(run.board.rows, width, Date.now()),
      ...(run.notes.length > 0 ? ['', ...run.notes.flatMap((note) => noteLines(note, width))] : []),
      ...output(width),
    ],
    actions: {
      back: { keys: ['enter', 'escape'], hint: 'back', help: 'Go back, as does Esc' },
      open: { keys: ['a'], hint: 'answers', help: "Read each stage's answer and output" },
      ...(status !== 'succeeded' && {
        resume: { keys: ['r'], hint: 'resume', help: 'Resume the run' },
      }),
    },
  });
}

export function outcomeOf({ status, exit_code, duration_seconds }: Receipt): string {
  const code = status === 'failed' ? ` with exit ${exit_code}` : '';
  return `Run ${status ?? 'ended'}${code} after ${formatDuration(duration_seconds)}`;
}

/** The last answer; with `tui_verbosity: full`, the end of all that was printed. */
function outputOf({ transcript }: LiveRun, receipt: Receipt): (width: number) => string[] {
  const heading = (text: string, width: number): string[] => [
    '',
    paint('strong', fit(text, width)),
  ];
  if (transcript.isFull) {
    const { lines } = transcript;
    const title = lines.length < KEPT_LINES ? 'Output' : `The last ${KEPT_LINES} lines of output`;

    return (width) => [...heading(title, width), ...transcriptLines(lines, width)];
  }
  const last = receipt.stages.at(-1);
  const file = last?.artifacts.extracted;
  const answer = file && readArtifact({ dir: path.dirname(file) }, file, ANSWER_BYTES).trim();
  if (!last || !answer) return () => [];
  const title = `${last.extracted_bytes > ANSWER_BYTES ? 'The start of the' : 'The'} answer of ${last.stage_id}`;
  return (width) => [...heading(title, width), ...wrap(condense(answer), width)];
}
