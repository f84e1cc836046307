import path from 'node:path';
import { displayPath, formatUsage, plainText } from '@cli-router/core/internal';
import {
  adviceLine,
  recordOf,
  runEnding,
  summariseRun,
  type RunEnding,
} from '@cli-router/report/internal';
import { readArtifact, type Receipt, type ReceiptStage } from '@cli-router/workflow/internal';
import type { Context } from '../context.js';
import { paint, printError, printLines, streamOf, type StreamName } from './print.js';

const COLOURS = { good: 'green', warning: 'yellow', bad: 'red', accent: 'cyan' } as const;

/** A config that does not ask for `briefing` may be Python's, with scripts that read its piped output. */
export function showsOutcome({ loaded }: Context, to: StreamName): boolean {
  return streamOf(to).isTTY || loaded?.defaults.briefing === true;
}

/** What a run came to. It goes to stderr where scripts expect Python's lines on stdout. */
export function printSummary(
  receipt: Receipt,
  context: Context,
  to: StreamName,
  report = summariseRun(recordOf(receipt)),
): void {
  const ending = runEnding(report);
  const { here, loaded, options } = context;
  const forPerson = streamOf(to).isTTY;
  const leads = showsOutcome(context, to);
  const runDir = receipt.run_dir ?? '';
  const dir = path.isAbsolute(loaded?.defaults.runDir ?? '')
    ? runDir
    : displayPath(runDir, here.cwd);
  const isWorkflow = receipt.workflow !== null;
  const answer = forPerson && receipt.status === 'succeeded' ? receipt.answer?.trim() : undefined;

  if (isWorkflow && leads) printOutcome(ending, to);
  if (answer) printLines(['', answer], to);
  if (isWorkflow && leads) printLines([''], to);
  printLines(runLines(receipt, { dir, previews: !answer, marksFloor: leads }), to);
  if (isWorkflow && !leads && !options.quiet) printOutcome(ending, 'stderr');
  printWhyItStopped(receipt);
  const hasSucceeded = receipt.error === null;
  if (leads || !hasSucceeded || !options.quiet)
    printLines(ending.advice.map(adviceLine), leads && hasSucceeded ? to : 'stderr');
}

function printOutcome(ending: RunEnding, to: StreamName): void {
  streamOf(to).write(`${paint(to, COLOURS[ending.tone], ending.outcome)}\n`);
  const labelled = (label: string, lines: readonly string[]): string[] =>
    lines.map((line, at) => `  ${(at === 0 ? label : '').padEnd(9)}${line}`);
  printLines(
    [
      ...labelled('files', ending.files),
      ...labelled('checks', ending.checks),
      ...labelled('evidence', ending.evidence ? [ending.evidence] : []),
      ...labelled('held', ending.holds),
      ...labelled('caution', ending.cautions),
    ],
    to,
  );
}

export function printWhyItStopped({ error, status }: Receipt): void {
  if (error !== null && status === 'paused') printLines([error], 'stderr');
  else if (error !== null) printError(error);
}

// The lines that the Python release printed after a run, which scripts read, and then our own.

const PREVIEW_LINES = 12;
const PREVIEW_CHARACTERS = 900;

/** With `previews`, each attempt is followed by the start of its answer. `marksFloor` says so of a cost that is only a floor. */
function runLines(
  receipt: Receipt,
  { dir, previews, marksFloor }: { dir: string; previews: boolean; marksFloor: boolean },
): string[] {
  const usage = marksFloor ? usageText(receipt) : formatUsage(receipt.usage);
  return [
    `run_dir: ${dir}`,
    receipt.plan_path === null ? [] : `plan_path: ${receipt.plan_path}`,
    receipt.stages.flatMap((attempt) => [
      `${attempt.stage_id} (${attempt.tool}): exit ${attempt.exit_code}${attempt.race ? `, race ${attempt.race}` : ''}`,
      ...(previews ? preview(attempt, receipt.run_dir ?? '') : []).map(
        (line) => line && `  ${line}`,
      ),
    ]),
    usage ? `usage: ${usage}` : [],
    receipt.branch === null ? [] : `branch: ${receipt.branch}`,
    `exit_code: ${receipt.exit_code}`,
  ].flat();
}

export function usageText({ usage, cautions }: Pick<Receipt, 'usage' | 'cautions'>): string {
  const isFloor = usage.cost_usd !== null && cautions.some(({ code }) => code === 'cost_unknown');
  return formatUsage(usage) + (isFloor ? ' or more' : '');
}

function preview({ artifacts, error }: ReceiptStage, dir: string): string[] {
  const answer = artifacts.extracted
    ? readArtifact({ dir }, artifacts.extracted, PREVIEW_CHARACTERS * 8)
    : '';
  const text = plainText([error, answer].filter(Boolean).join('\n')).trim();
  const lines = Array.from(text)
    .slice(0, PREVIEW_CHARACTERS)
    .join('')
    .split('\n')
    .slice(0, PREVIEW_LINES);
  if (text === '') return [];
  return lines.join('\n') === text ? lines : [...lines, '...'];
}
