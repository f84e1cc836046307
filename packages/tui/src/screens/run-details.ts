import {
  formatDuration,
  formatUsage,
  oneLine,
  routeName,
  sumUsage,
} from '@cli-router/core/internal';
import {
  readArtifact,
  readRun,
  type RunDetails,
  type SavedAttempt,
} from '@cli-router/workflow/internal';
import type { App } from '../app.js';
import { MARKS, noteLines } from '../run/panel.js';
import { RUN_ACTIONS, suits, type RunAction } from '../run/run-actions.js';
import { wrap, type Cell } from '../text/layout.js';
import { chooseAction, pick, type Row } from '../widgets/menu.js';
import { showText } from '../widgets/pager.js';
import { diffLine } from '../work/diff-screen.js';

const PREVIEW_BYTES = 4000;
const PAGER_BYTES = 256_000;
const ONLY_THE_START = `This is the first ${PAGER_BYTES / 1000} kB; the rest is in the run folder.`;

export function statusCell(status: keyof typeof MARKS, label: string = status): Cell {
  // A manifest is a file that anyone may have written.
  const { text, tone } = Object.hasOwn(MARKS, status) ? MARKS[status] : MARKS.unknown;
  return { text: `${text} ${label}`, tone };
}

/**
 * Lists a run's attempts, to read their answers. Returns what else the user asks for; of a task's
 * run, which its backlog looks after, nothing else is offered.
 */
export async function browseRun(
  app: App,
  id: string,
  { isTask = false } = {},
): Promise<RunAction | undefined> {
  const run = readRun(app.config, app.place, id);
  const title = ['Runs', id];
  const whereabouts =
    (run.undone_at === null ? '' : 'Its change was undone. ') + app.shorten(run.dir);
  let selected: string | undefined;
  for (;;) {
    const choice = await chooseAction(app.ui, {
      title,
      intro: run.prompt ? `Request: ${oneLine(run.prompt, 120)}` : undefined,
      header: ['Stage', 'Route', 'Result', 'Time', 'Usage'],
      rows: run.attempts.map((attempt, index) => ({ id: String(index), ...rowOf(run, attempt) })),
      empty: 'This run recorded no attempts. Press f for its files.',
      selected,
      note: run.error ? { tone: 'warning', text: run.error } : { tone: 'faint', text: whereabouts },
      actions: {
        read: { keys: ['enter'], hint: 'read', help: 'Read its answer, or else its output' },
        files: {
          keys: ['f'],
          hint: 'files',
          help: 'Read any file of the run: output, diffs, checks',
        },
        ...(!isTask && RUN_ACTIONS),
      },
      suits: (action) => suits(action, run),
    });
    if (!choice) return undefined;
    if (choice.action !== 'read' && choice.action !== 'files') return choice.action;
    selected = choice.id;
    const attempt = run.attempts[Number(selected)];
    const file = attempt && answerFile(run, attempt);
    if (choice.action === 'files') await browseFiles(app, run);
    else if (file) await read(app, run, file);
    else app.ui.notify('accent', 'There is no output to show. Press f for the files.');
  }
}

async function browseFiles(app: App, run: RunDetails): Promise<void> {
  const rows = run.files.flatMap((id) => (id.endsWith('/') ? [] : { id, cells: [id] }));
  let selected: string | undefined;
  for (;;) {
    selected = await pick(app.ui, {
      title: ['Runs', run.id, 'Files'],
      rows,
      selected,
      empty: 'There are none.',
    });
    if (selected === undefined) return;
    await read(app, run, selected);
  }
}

async function read({ ui }: App, run: RunDetails, file: string): Promise<void> {
  const text = readArtifact(run, file, PAGER_BYTES);
  const isCut = Buffer.byteLength(text) >= PAGER_BYTES;
  await showText(ui, {
    title: ['Runs', run.id, file],
    note: isCut ? { tone: 'warning', text: ONLY_THE_START } : undefined,
    lines: (width) =>
      /\.(diff|patch)$/.test(file)
        ? text.split('\n').flatMap((line) => diffLine(line, width))
        : wrap(text.trimEnd() || '(empty)', width),
  });
}

function rowOf(run: RunDetails, attempt: SavedAttempt): Omit<Row, 'id'> {
  const { stage_id, round = 1, duration_seconds, error } = attempt;
  return {
    cells: [
      round > 1 ? `${stage_id} (round ${round})` : stage_id,
      { text: routeName(attempt), tone: 'accent' },
      resultCell(attempt),
      duration_seconds === undefined ? '' : formatDuration(duration_seconds),
      { text: formatUsage(sumUsage([attempt.usage])), tone: 'faint' },
    ],
    detail: (width) => {
      // The error says in a line what the raw output of a failed attempt would.
      const file = error ? attempt.artifacts?.extracted : answerFile(run, attempt);
      const preview = file ? readArtifact(run, file, PREVIEW_BYTES).trimEnd() : '';
      return [
        ...(error ? noteLines({ tone: 'bad', text: error }, width) : []),
        ...wrap(preview, width),
      ];
    },
  };
}

function resultCell({ skipped, failure_kind, exit_code, unsettled }: SavedAttempt): Cell {
  if (skipped) return statusCell('skipped');
  if (failure_kind || exit_code) return statusCell('failed', failure_kind ?? undefined);
  return unsettled ? statusCell('interrupted', 'answered') : statusCell('passed');
}

/** The attempt's answer; else the first of its outputs that is not empty. */
function answerFile(run: RunDetails, attempt: SavedAttempt): string | undefined {
  // The Python release listed no artifacts for a tool test.
  const artifacts = attempt.artifacts ?? { stdout: `${attempt.stage_id}.stdout` };
  const { stdout, stderr, redacted_stdout = stdout, redacted_stderr = stderr } = artifacts;
  return [artifacts.extracted, redacted_stdout, redacted_stderr].find(
    (name) => name !== undefined && readArtifact(run, name, 1) !== '',
  );
}
