import { counted, oneLine, RouterError } from '@cli-router/core/internal';
import { summariseRun } from '@cli-router/report/internal';
import {
  continueRun,
  listFiles,
  readRun,
  resumeRun,
  runWorkflow,
  undoRun,
  type Receipt,
  type RunDetails,
} from '@cli-router/workflow/internal';
import { browseRun } from '../screens/run-details.js';
import type { Session } from '../session.js';
import { labelled } from '../text/table.js';
import { askText } from '../widgets/editor.js';
import { askYesOrNo } from '../widgets/questions.js';
import { waitOn } from '../widgets/wait.js';
import { showDiff } from '../work/diff-screen.js';
import { askAndMerge, showClash } from '../work/merge.js';
import { attach } from './attach.js';
import { follow, type Launch } from './follow.js';
import { LiveRun } from './live-run.js';
import type { RunAction } from './run-actions.js';
import { farewellOf, summary } from './summary.js';

/** Runs the workflow's enabled stages. Returns `false` if it was refused; the screen says why. */
export function runRequest(session: Session, prompt: string): Promise<boolean> {
  return runAndShow(session, (host) =>
    runWorkflow({ ...host, prompt, workflow: session.workflowName }),
  );
}

/** Watches a run for as long as another process has it, and then shows how it ended. */
export async function openRun(session: Session, id: string): Promise<void> {
  const ended = await attach(session, { title: ['Runs', id], id, canStop: true });
  if (ended) await showSummary(session, ended.run, ended.receipt);
}

/** Returns whether the screen that showed the run is now out of date. */
export async function actOnRun(session: Session, action: RunAction, id: string): Promise<boolean> {
  const isOutdated = await session.ui.attempt(async () => {
    const run = readRun(session.config, session.place, id);
    if (action === 'resume') return runAndShow(session, (host) => resumeRun({ ...host, id }));
    if (action === 'continue')
      return askFollowUp(session, run, (prompt) =>
        runAndShow(session, (host) => continueRun({ ...host, id, prompt })),
      );
    if (action === 'undo') return undo(session, run);
    if (action === 'diff') {
      const { tasks } = summariseRun(run, { details: true });
      await showDiff(
        session,
        ['Runs', id],
        tasks.flatMap(({ files }) => files),
      );
    } else await mergeRun(session, run);
    return false;
  });
  return isOutdated ?? false;
}

async function runAndShow(session: Session, launch: Launch): Promise<boolean> {
  if (!(await session.refresh())) return false;
  const run = new LiveRun(session.config);
  const receipt = await session.ui.attempt(() => follow(session, run, launch));
  if (!receipt?.run_id) return false;
  session.farewell = farewellOf(session, receipt);
  await showSummary(session, run, receipt);
  return true;
}

async function showSummary(session: Session, run: LiveRun, receipt: Receipt): Promise<void> {
  const id = receipt.run_id ?? '';
  const screen = summary(session, run, receipt);
  session.seen.add(id);
  for (;;) {
    const action = await session.ui.show(screen);
    const next = action === 'open' ? await browseRun(session, id) : action;
    if (next === 'back' || (next && (await actOnRun(session, next, id)))) return;
  }
}

const REQUEST_LENGTH = 200;

function aboutRun({ prompt, branch }: RunDetails, width: number): string[] {
  return [
    ...labelled('request', [oneLine(prompt, REQUEST_LENGTH)], width),
    ...labelled('branch', [branch], width),
  ];
}

/** Asks what to do next, until `start` takes it. A refusal comes back here, with the text kept. */
async function askFollowUp(
  { ui }: Session,
  run: RunDetails,
  start: (prompt: string) => Promise<boolean>,
): Promise<boolean> {
  if (run.status !== 'succeeded' && run.status !== 'failed')
    throw new RouterError('usage', 'This run has not finished, so there is nothing to follow up.');
  let text: string | undefined;
  do
    text = await askText(ui, {
      title: ['Runs', run.id, 'Continue'],
      kind: 'message',
      verb: 'run',
      head: (width) => aboutRun(run, width),
      label: 'What should the agent do next?',
      text,
      refuse: (typed) => (typed.trim() ? undefined : 'Type a request first.'),
    });
  while (text !== undefined && !(await start(text)));
  return text !== undefined;
}

/** Returns whether any file was put back. */
async function undo(session: Session, run: RunDetails): Promise<boolean> {
  const { ui, scope, signal } = session;
  const title = ['Runs', run.id, 'Undo'];
  const attempt = (dryRun: boolean): ReturnType<typeof undoRun> =>
    waitOn(ui, { title, text: 'Undoing…' }, undoRun({ ...scope, id: run.id, dryRun, signal }));
  const preview = await attempt(true);
  const lines = (width: number): string[] => [
    ...aboutRun(run, width),
    ...labelled('files', [listFiles(preview.files)], width),
  ];
  const question = 'Take back what changed in these while it ran, your own edits too?';
  const hasFiles = preview.files.length > 0;
  if (hasFiles && !(await askYesOrNo(ui, { title, lines, question }))) return false;
  const { files, clashes } = hasFiles ? await attempt(false) : preview;
  if (clashes.length > 0) {
    const advice = 'Take back your later edits there, or undo the later run first.';
    await showClash(session, title, {
      cause: 'Later edits clash with it, in:',
      files: clashes,
      advice,
    });
  } else if (files.length === 0) ui.notify('accent', 'Nothing of this run is in your files.');
  else ui.notify('good', `Undone: ${counted(files.length, 'file')} put back.`);
  if (files.length > 0)
    session.farewell = `Run ${run.id} was undone. To have it back: cli-router undo ${run.id} --redo\n`;
  return files.length > 0;
}

async function mergeRun(session: Session, run: RunDetails): Promise<void> {
  const { id, branch, status } = run;
  if (branch === null) throw new RouterError('usage', 'This run has no branch of its own.');
  const question = `Merge this ${status === 'succeeded' ? '' : `${status} `}run into your branch?`;
  const lines = (width: number): string[] => aboutRun(run, width);
  await askAndMerge(session, { title: ['Runs', id, 'Merge'], lines, question }, { id });
}
