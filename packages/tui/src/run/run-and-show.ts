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
import type { App } from '../app.js';
import { browseRun } from '../screens/run-details.js';
import { labelled } from '../text/layout.js';
import { askText } from '../widgets/editor.js';
import { askYesOrNo } from '../widgets/questions.js';
import { waitOn } from '../widgets/wait.js';
import { showDiff } from '../work/diff-screen.js';
import { askAndMerge, showClash } from '../work/merge.js';
import { attach } from './attach.js';
import { follow, type Launch } from './follow.js';
import type { RunAction } from './run-actions.js';
import { RunProgress } from './run-progress.js';
import { exitTextOf, summary } from './summary.js';

/** Runs the workflow's enabled stages. Returns `false` if it was refused; the screen says why. */
export function runRequest(app: App, prompt: string): Promise<boolean> {
  return runAndShow(app, (host) => runWorkflow({ ...host, prompt, workflow: app.workflowName }));
}

/** Watches a run for as long as another process has it, and then shows how it ended. */
export async function openRun(app: App, id: string): Promise<void> {
  const ended = await attach(app, { title: ['Runs', id], id, canStop: true });
  if (ended) await showSummary(app, ended.run, ended.receipt);
}

/** Returns whether the screen that showed the run is now out of date. */
export async function actOnRun(app: App, action: RunAction, id: string): Promise<boolean> {
  const isOutdated = await app.ui.attempt(async () => {
    const run = readRun(app.config, app.place, id);
    if (action === 'resume') return runAndShow(app, (host) => resumeRun({ ...host, id }));
    if (action === 'continue')
      return askFollowUp(app, run, (prompt) =>
        runAndShow(app, (host) => continueRun({ ...host, id, prompt })),
      );
    if (action === 'undo') return undo(app, run);
    if (action === 'diff') {
      const { tasks } = summariseRun(run, { details: true });
      const files = tasks.flatMap((task) => task.files);
      await showDiff(app, ['Runs', id], files);
    } else await mergeRun(app, run);
    return false;
  });
  return isOutdated ?? false;
}

async function runAndShow(app: App, launch: Launch): Promise<boolean> {
  if (!(await app.refresh())) return false;
  const run = new RunProgress(app.config);
  const receipt = await app.ui.attempt(() => follow(app, run, launch));
  if (!receipt?.run_id) return false;
  app.exitText = exitTextOf(app, receipt);
  await showSummary(app, run, receipt);
  return true;
}

async function showSummary(app: App, run: RunProgress, receipt: Receipt): Promise<void> {
  const id = receipt.run_id ?? '';
  const screen = summary(app, run, receipt);
  app.seen.add(id);
  for (;;) {
    const action = await app.ui.show(screen);
    const next = action === 'open' ? await browseRun(app, id) : action;
    if (next === 'back' || (next && (await actOnRun(app, next, id)))) return;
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
  { ui }: App,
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
async function undo(app: App, run: RunDetails): Promise<boolean> {
  const { ui, scope, signal } = app;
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
    await showClash(app, title, {
      cause: 'Later edits clash with it, in:',
      files: clashes,
      advice,
    });
  } else if (files.length === 0) ui.notify('accent', 'Nothing of this run is in your files.');
  else ui.notify('good', `Undone: ${counted(files.length, 'file')} put back.`);
  if (files.length > 0)
    app.exitText = `Run ${run.id} was undone. To have it back: cli-router undo ${run.id} --redo\n`;
  return files.length > 0;
}

async function mergeRun(app: App, run: RunDetails): Promise<void> {
  const { id, branch, status } = run;
  if (branch === null) throw new RouterError('usage', 'This run has no branch of its own.');
  const question = `Merge this ${status === 'succeeded' ? '' : `${status} `}run into your branch?`;
  const lines = (width: number): string[] => aboutRun(run, width);
  await askAndMerge(app, { title: ['Runs', id, 'Merge'], lines, question }, { id });
}
