import { counted, oneLine, RouterError } from '@cli-router/core/internal';
import { listFiles, undoRun, type RunDetails } from '@cli-router/workflow/internal';
import type { Session } from '../session.js';
import { labelled } from '../text/facts.js';
import { askYesOrNo } from '../widgets/questions.js';
import { askText } from '../widgets/editor.js';
import { waitOn } from '../widgets/wait.js';
import { showClash } from '../work/clash-screen.js';
import { askAndMerge } from '../work/merge.js';

const REQUEST_LENGTH = 200;

function aboutRun({ prompt, branch }: RunDetails, width: number): string[] {
  return [
    ...labelled('request', [oneLine(prompt, REQUEST_LENGTH)], width),
    ...labelled('branch', [branch], width),
  ];
}

/** Asks what to do next, until `start` takes it. A refusal comes back here, with the text kept. */
export async function askFollowUp(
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
export async function undo(session: Session, run: RunDetails): Promise<boolean> {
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

export async function mergeRun(session: Session, run: RunDetails): Promise<void> {
  const { id, branch, status } = run;
  if (branch === null) throw new RouterError('usage', 'This run has no branch of its own.');
  const question = `Merge this ${status === 'succeeded' ? '' : `${status} `}run into your branch?`;
  const lines = (width: number): string[] => aboutRun(run, width);
  await askAndMerge(session, { title: ['Runs', id, 'Merge'], lines, question }, { id });
}
