import fs from 'node:fs';
import type { BacklogReceipt, ReceiptTask, TaskState } from '@cli-router/backlog/internal';
import {
  counted,
  displayPath,
  formatDollars,
  formatDuration,
  oneLine,
  type Place,
} from '@cli-router/core/internal';
import {
  answerTaskCommand,
  backlogArguments,
  causeIn,
  commandLine,
} from '@cli-router/report/internal';
import { printError, printLines, type StreamName } from './print.js';

const LINE_LENGTH = 300;
const MOST_LISTED = 10;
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
    section('Landed, but look first', cautionsOf(landed), ([message, ids]) => [
      `${ids.length > 3 ? counted(ids.length, 'task') : ids.join(', ')}: ${oneLine(message, LINE_LENGTH)}`,
    ]),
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
  receipt: Pick<BacklogReceipt, 'task_file' | 'source'>,
  cwd: string,
  ...flags: string[]
): string {
  const line = commandLine(['cli-router', ...backlogArguments(receipt, cwd), ...flags]);
  return receipt.source.kind === 'text' ? `(the same tasks) | ${line}` : line;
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
  const merged = inStates(receipt, 'merged').length;
  const unchecked = landed.filter(({ outcome }) => outcome === 'unverified').length;
  return [
    `${landed.length} of ${counted(open, 'task')} landed${landed.length > 0 ? ` on ${branch ?? ''}` : ''}, in ${formatDuration(duration_seconds)}${cost}.`,
    ...(merged > 0
      ? [`Besides those, ${counted(merged, 'task is', 'tasks are')} merged already.`]
      : []),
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
    const command = commandLine(answerTaskCommand(id));
    return [`${id} asks: ${oneLine(question ?? '', 1000)}`, `  ${command}`];
  }
  if (state === 'no_change')
    return [`${id} changed nothing. To see why: cli-router runs show ${run_id ?? ''}`];
  return [
    `${id} failed: ${oneLine((error ?? '').replace(/^Stage '(.*?)' failed with exit code \d+ \(check_failed\): /, '').replace(/; its output is in \S+/, '.'), LINE_LENGTH)}`,
    ...outputLines(check_output, cwd),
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
      ...red.flatMap(({ command, output }) => [`$ ${command}`, ...outputLines(output, cwd)]),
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

function outputLines(file: string | null, cwd: string): string[] {
  const cause = causeIn(file);
  if (file === null || cause === null) return [];
  const isCut = fs.statSync(file).size > Buffer.byteLength(cause) + 1;
  return [
    ...cause.split('\n').map((line) => `  | ${line}`),
    ...(isCut ? [`  All of it is in ${displayPath(file, cwd)}`] : []),
  ];
}

/** Each message once, with its tasks. The rarest comes first, as it says the most. */
function cautionsOf(tasks: readonly ReceiptTask[]): [string, string[]][] {
  const ids = new Map<string, string[]>();
  for (const { id, cautions } of tasks) {
    for (const { message } of cautions.filter(isOfTask))
      ids.set(message, [...(ids.get(message) ?? []), id]);
  }
  return [...ids].sort((a, b) => a[1].length - b[1].length);
}

function section<Item>(
  title: string,
  items: readonly Item[],
  linesOf: (item: Item) => string[],
): string[] {
  const rest = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  const lines = [...items.slice(0, MOST_LISTED).flatMap(linesOf), ...rest];
  return items.length === 0 ? [] : [`${title}:`, ...lines.map((line) => `  ${line}`)];
}

/** In the order of the states. */
function inStates({ tasks }: BacklogReceipt, ...states: TaskState[]): ReceiptTask[] {
  return states.flatMap((state) => tasks.filter((task) => task.state === state));
}

/** An unknown cost is said once, of the total. */
function isOfTask({ code }: ReceiptTask['cautions'][number]): boolean {
  return code !== 'cost_unknown';
}
