import path from 'node:path';
import { formatDuration, formatUsage, plainText } from '@cli-router/core/internal';
import {
  adviceLine,
  recordOf,
  runEnding,
  summariseRun,
  type Step,
} from '@cli-router/report/internal';
import { readArtifact, type Receipt } from '@cli-router/workflow/internal';
import type { App } from '../app.js';
import { firstLines, fit, labelled, paint, wrap } from '../text/layout.js';
import type { Screen } from '../ui/screen.js';
import { pager } from '../widgets/pager.js';
import { noteLines, stageLines, transcriptLines } from './panel.js';
import { RUN_ACTIONS, suits, type RunAction } from './run-actions.js';
import type { RunProgress } from './run-progress.js';
import { condense, KEPT_LINES } from './transcript.js';

const ANSWER_BYTES = 32_000;
const ON_A_KEY: readonly Step[] = [
  'answer',
  'approve',
  'resume',
  'follow_up',
  'read_diff',
  'merge',
];

export function summary(
  app: App,
  run: RunProgress,
  receipt: Receipt,
): Screen<number, 'back' | 'open' | RunAction> {
  const { error, status, question } = receipt;
  const { tone, outcome, files, checks, evidence, holds, cautions, advice } = runEnding(
    summariseRun(recordOf(receipt)),
  );
  const facts = [endingOf(receipt), formatUsage(receipt.usage)].filter(Boolean).join(' · ');
  const toType = advice.filter(({ step }) => !ON_A_KEY.includes(step));
  const output = outputOf(run, receipt);
  const actions = Object.entries(RUN_ACTIONS).filter(([action]) => suits(action, receipt));
  const resume = { ...RUN_ACTIONS.resume, hint: 'answer' };
  return pager({
    title: ['Summary'],
    head: (width) => [
      ...noteLines({ tone, text: outcome }, width),
      ...[facts, app.shorten(receipt.run_dir ?? '')]
        .flatMap((text) => firstLines(wrap(text, width), 3))
        .map((line) => paint('faint', line)),
      '',
    ],
    lines: (width) => [
      ...withBlankLineAfter([
        ...labelled('question', [question], width, 'warning'),
        ...labelled('error', [status === 'failed' ? error : null], width, 'bad'),
        ...labelled('held', holds, width, 'warning'),
        ...labelled('caution', cautions, width, 'warning'),
        ...labelled('files', files, width),
        ...labelled('checks', checks, width),
        ...labelled('evidence', [evidence], width),
        ...labelled('branch', [receipt.branch], width),
        ...labelled('next', toType.map(adviceLine), width),
      ]),
      ...stageLines(run.board.rows, width, Date.now()),
      ...(run.notes.length > 0 ? ['', ...run.notes.flatMap((note) => noteLines(note, width))] : []),
      ...output(width),
    ],
    actions: {
      back: { keys: ['enter', 'escape'], hint: 'back', help: 'Go back, as does Esc' },
      open: { keys: ['a'], hint: 'answers', help: "Read each stage's answer and output" },
      ...Object.fromEntries(actions),
      ...(question !== null && { resume }),
    },
  });
}

/** What is left on the user's own screen. */
export function exitTextOf(app: App, receipt: Receipt): string {
  const { run_dir, status } = receipt;
  const { outcome, cautions, advice } = runEnding(summariseRun(recordOf(receipt), { brief: true }));
  const lines = [
    outcome,
    ...cautions.map((message) => `caution: ${message}`),
    `${endingOf(receipt)}: ${app.shorten(run_dir ?? '')}`,
    ...(status === 'succeeded' ? [] : advice.map(adviceLine)),
  ];
  return plainText(`${lines.join('\n')}\n`);
}

function endingOf({ status, outcome, exit_code, duration_seconds }: Receipt): string {
  const code = status === 'failed' ? ` with exit ${exit_code}` : '';
  const how = outcome === 'no_change' || status === null ? 'ended' : status;
  return `Run ${how}${code} after ${formatDuration(duration_seconds)}`;
}

function withBlankLineAfter(lines: readonly string[]): string[] {
  return lines.length > 0 ? [...lines, ''] : [];
}

/** The last answer; with `tui_verbosity: full`, the end of all that was printed. */
function outputOf({ transcript }: RunProgress, receipt: Receipt): (width: number) => string[] {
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
