import path from 'node:path';
import { displayPath } from '@cli-router/core/internal';
import { describeNextStep, type Receipt } from '@cli-router/workflow/internal';
import type { Context } from '../context.js';
import { findingLines, headline } from './outcome.js';
import { paint, printError, printLines, streamOf, type StreamName } from './print.js';
import { runLines } from './run-lines.js';

/** A config that does not ask for `briefing` may be Python's, with scripts that read its piped output. */
export function showsOutcome({ loaded }: Context, to: StreamName): boolean {
  return streamOf(to).isTTY || loaded?.defaults.briefing === true;
}

/** What a run came to. Where the outcome must not lead, it goes to stderr. */
export function printSummary(receipt: Receipt, context: Context, to: StreamName): void {
  const { here, loaded, options } = context;
  const forPerson = streamOf(to).isTTY;
  const leads = showsOutcome(context, to);
  const runDir = receipt.run_dir ?? '';
  const dir = path.isAbsolute(loaded?.defaults.runDir ?? '')
    ? runDir
    : displayPath(runDir, here.cwd);
  const isWorkflow = receipt.workflow !== null;
  const answer = forPerson && receipt.status === 'succeeded' ? receipt.answer?.trim() : undefined;

  if (isWorkflow && leads) printOutcome(receipt, to);
  if (answer) printLines(['', answer], to);
  if (isWorkflow && leads) printLines([''], to);
  printLines(runLines(receipt, { dir, previews: !answer, marksFloor: leads }), to);
  if (isWorkflow && !leads && !options.quiet) printOutcome(receipt, 'stderr');
  printEnding(receipt, leads ? to : undefined);
}

function printOutcome(receipt: Receipt, to: StreamName): void {
  streamOf(to).write(`${paint(to, ...headline(receipt))}\n`);
  printLines(findingLines(receipt), to);
}

/** Why it stopped, and the one command to type next; after a success, only if that has a place. */
export function printEnding(receipt: Receipt, afterSuccess: StreamName | undefined): void {
  const { error, status, next_step, run_id } = receipt;
  if (error !== null && status === 'paused') printLines([error], 'stderr');
  else if (error !== null) printError(error);
  const to = error === null ? afterSuccess : 'stderr';
  if (next_step && to && !error?.includes('cli-router resume'))
    printLines([describeNextStep(next_step, run_id ?? '')], to);
}
