import fs from 'node:fs';
import type { BacklogReceipt, ReceiptTask, TaskState } from '@cli-router/backlog';
import {
  displayPath,
  formatDollars,
  formatDuration,
  oneLine,
  plainText,
  type Place,
} from '@cli-router/core';
import { counted } from '@cli-router/core/internal';
import { commandLine } from '@cli-router/report/internal';
import { readExcerpt } from '@cli-router/store';
import { printError, printLines, type StreamName } from './print.js';

const LINE_LENGTH = 300;
const MOST_LISTED = 10;
const [TASK_OUTPUT_LINES, BASELINE_OUTPUT_LINES] = [5, 30];
const NEEDS_USER: readonly TaskState[] = ['needs_answer', 'failed', 'no_change'];

/** How it went, what needs the user, and what to type next. `report` has the rest. */
export function printBacklogSummary(receipt: BacklogReceipt, { cwd }: Place, to: StreamName): void {
  if (receipt.stop_reason === 'baseline') {
    printRedBaseline(receipt, cwd);
    return;
  }
  const { tasks, stop_reason } = receipt;
  const landed = inStates(receipt, 'landed');
  if (receipt.exit_code === 0 && landed.length === 0) {
    const isChosen = tasks.some(({ state }) => state === 'skipped') ? ' that was chosen' : '';
    printLines([`There is no open task${isChosen}, so there is nothing to do.`], to);
    return;
  }
  const hasStopped = stop_reason !== 'finished' && stop_reason !== 'limit';
  const blocks = [
    [
      headline(receipt),
      ...(hasStopped && receipt.error !== null
        ? [`It stopped early. ${oneLine(receipt.error, 2 * LINE_LENGTH)}`]
        : []),
    ],
    section('Needs you', inStates(receipt, ...NEEDS_USER), (task) => needLines(task, cwd)),
    section('Blocked', inStates(receipt, 'blocked'), ({ id, waits_for }) => [
      `${id}: waits for ${waits_for.join(', ')}`,
    ]),
    section(
      'Landed, but look first',
      landed.filter(({ cautions }) => cautions.some(isOfTask)),
      ({ id, cautions }) => cautions.filter(isOfTask).map(({ message }) => `${id}: ${message}`),
    ),
    nextLines(receipt, cwd),
  ];
  printLines(
    blocks
      .filter((lines) => lines.length > 0)
      .map((lines, at) => (at > 0 ? '\n' : '') + lines.join('\n')),
    to,
  );
}

/** The command that continues a backlog. */
export function againCommand(
  { task_file, source }: Pick<BacklogReceipt, 'task_file' | 'source'>,
  cwd: string,
  ...flags: string[]
): string {
  if (source.kind === 'feed') return commandLine(['cli-router', 'serve', ...flags]);
  const reading = [
    source.group ? '--group' : [],
    source.tag === undefined || source.tag === 'master' ? [] : ['--tag', source.tag],
  ].flat();
  const line = commandLine([
    'cli-router',
    'backlog',
    task_file === null ? '-' : displayPath(task_file, cwd),
    ...reading,
    ...flags,
  ]);
  return task_file === null ? `(the same tasks) | ${line}` : line;
}

function headline(receipt: BacklogReceipt): string {
  const { usage, duration_seconds, branch, tasks } = receipt;
  const landed = inStates(receipt, 'landed');
  const open = inStates(receipt, 'landed', 'pending', 'running', 'blocked', ...NEEDS_USER).length;
  const isFloor = tasks.some(({ cautions }) => cautions.some((caution) => !isOfTask(caution)));
  const cost =
    usage.cost_usd === null
      ? ''
      : `, for ${isFloor ? 'at least ' : ''}${formatDollars(usage.cost_usd)}`;
  const unchecked = landed.filter(({ outcome }) => outcome === 'unverified').length;
  return [
    `${landed.length} of ${counted(open, 'task')} landed${landed.length > 0 ? ` on ${branch ?? ''}` : ''}, in ${formatDuration(duration_seconds)}${cost}.`,
    ...(unchecked > 0
      ? [
          `No check has seen ${unchecked === landed.length ? 'the work' : `${unchecked} of them`}. Next time, add one with --check "npm test".`,
        ]
      : []),
  ].join('\n');
}

function needLines(task: ReceiptTask, cwd: string): string[] {
  const { id, state, question, error, branch, check_output, run_id } = task;
  if (state === 'needs_answer') {
    const command = commandLine(['cli-router', 'answer', id, 'YOUR ANSWER']);
    return [`${id} asks: ${oneLine(question ?? '', 1000)}`, `  ${command}`];
  }
  if (state === 'no_change')
    return [`${id} changed nothing. To see why: cli-router runs show ${run_id ?? ''}`];
  return [
    `${id} failed: ${oneLine((error ?? '').replace(/^Stage '(.*?)' failed with exit code \d+ \(check_failed\): |; its output is in \S+$/g, ''), LINE_LENGTH)}`,
    ...outputLines(check_output, TASK_OUTPUT_LINES, cwd),
    ...(branch === null ? [] : [`  Its work is on ${branch}`]),
  ];
}

function nextLines(receipt: BacklogReceipt, cwd: string): string[] {
  const { backlog_id, stop_reason } = receipt;
  const has = (...states: TaskState[]): boolean => inStates(receipt, ...states).length > 0;
  const waiting = inStates(receipt, 'pending').length;
  const more = stop_reason === 'budget' ? ['--budget', 'USD'] : [];
  const steps = [
    receipt.tasks.some(({ run_id }) => run_id) && [
      `cli-router report ${backlog_id}`,
      'read what happened',
    ],
    has('landed') && [`cli-router merge ${backlog_id}`, 'take what landed'],
    (waiting > 0 || stop_reason === 'limit') && [
      againCommand(receipt, cwd, ...more),
      waiting > 0 ? `go on with ${counted(waiting, 'task')}` : 'go on with the rest',
    ],
    has('failed', 'no_change') && [
      againCommand(receipt, cwd, '--retry'),
      'try again what did not land',
    ],
  ].filter((step) => step !== false);
  const width = Math.max(...steps.map(([command = '']) => command.length));
  return steps.length === 0
    ? []
    : ['Next:', ...steps.map(([command = '', why = '']) => `  ${command.padEnd(width)}  # ${why}`)];
}

function printRedBaseline({ baseline, error }: BacklogReceipt, cwd: string): void {
  const red = baseline.filter(({ passed }) => !passed);
  printError(`${error ?? ''} No agent was started.`);
  printLines(
    [
      ...red.flatMap(({ command, output }) => [
        `$ ${command}`,
        ...outputLines(output, BASELINE_OUTPUT_LINES, cwd),
      ]),
      '',
      'Tasks work in a fresh git worktree, which has only what is committed. Under defaults in the config:',
      '  worktree_setup: COMMAND     # installs what the checks need',
      '  worktree_include: [.env]    # copies in files that git ignores',
      ...(error?.startsWith('worktree_setup')
        ? []
        : ['If the tasks are meant to make a check pass, add --allow-red.']),
    ],
    'stderr',
  );
}

function outputLines(file: string | null, most: number, cwd: string): string[] {
  if (file === null || !fs.existsSync(file)) return [];
  const lines = plainText(readExcerpt(file, -most * LINE_LENGTH))
    .split('\n')
    .filter((line) => line.trim());
  const shown = lines.slice(-most).map((line) => `  | ${line.slice(0, LINE_LENGTH)}`);
  return lines.length > most ? [...shown, `  All of it is in ${displayPath(file, cwd)}`] : shown;
}

function section(
  title: string,
  tasks: readonly ReceiptTask[],
  linesOf: (task: ReceiptTask) => string[],
): string[] {
  const rest = tasks.length > MOST_LISTED ? [`and ${tasks.length - MOST_LISTED} more`] : [];
  const lines = [...tasks.slice(0, MOST_LISTED).flatMap(linesOf), ...rest];
  return tasks.length === 0 ? [] : [`${title}:`, ...lines.map((line) => `  ${line}`)];
}

/** In the order of the states. */
function inStates({ tasks }: BacklogReceipt, ...states: TaskState[]): ReceiptTask[] {
  return states.flatMap((state) => tasks.filter((task) => task.state === state));
}

/** An unknown cost is said once, of the total. */
function isOfTask({ code }: ReceiptTask['cautions'][number]): boolean {
  return code !== 'cost_unknown';
}
