// The one table of the commands that views and notices advise. Words in capitals are for the user to fill in.
// It lies below the summary because a router sends its notices as it runs.
import { plainText, quoteShellWord } from '@cli-router/core/internal';
import type { NextStep } from '@cli-router/store/internal';

/** A program and its arguments. */
export type Command = readonly string[];

/** A row of the table of commands. */
export type Step =
  NextStep | 'retry' | 'retry_all' | 'wait' | 'stop' | 'follow' | 'review' | 'report' | 'push';

export interface Advice {
  readonly step: Step;
  /** Such as `To answer`. */
  readonly purpose: string;
  readonly command: Command;
}

/** What the commands need to know of a run or a backlog. Its summary will do for this. */
interface Job {
  readonly kind: 'run' | 'backlog';
  readonly id: string;
  readonly live: boolean;
  readonly continue_with: readonly string[] | null;
  readonly is_budget_spent?: boolean | undefined;
  readonly next_budget?: string | undefined;
  readonly has_siblings?: boolean;
  readonly pull_requests?: readonly { readonly reworked: readonly string[] }[] | undefined;
}

/** The arguments of `cli-router`, or null if the step cannot be taken now. */
type Arguments = (job: Job, task: string) => readonly string[] | null;

interface Row {
  readonly purpose: string;
  readonly run?: Arguments;
  readonly backlog?: Arguments;
}

/** Nothing can start a job again while a router has it. */
const again =
  (...flags: string[]): Arguments =>
  ({ live, continue_with }) =>
    live || !continue_with ? null : [...continue_with, ...flags];

const onJob =
  (command: string, ...rest: string[]): Arguments =>
  ({ id }) => [...command.split(' '), id, ...rest];

const onTask =
  (command: string, ...rest: string[]): Arguments =>
  (job, task) => [
    command,
    ...(command === 'continue' ? moreBudget(job) : []),
    ...(job.has_siblings ? ['--backlog', job.id] : []),
    ...(task.startsWith('-') ? ['--'] : []),
    task,
    ...rest,
  ];

/** No agent starts in a backlog whose budget is spent. A live one takes no new budget. */
const moreBudget = ({ live, is_budget_spent, next_budget = 'USD' }: Job): string[] =>
  is_budget_spent && !live ? ['--budget', next_budget] : [];

const either = (args: Arguments): Pick<Row, 'run' | 'backlog'> => ({ run: args, backlog: args });

const COMMANDS: Readonly<Record<Step, Row>> = {
  answer: {
    purpose: 'To answer',
    run: again('--answer', 'YOUR ANSWER'),
    backlog: onTask('answer', 'YOUR ANSWER'),
  },
  approve: { purpose: 'To go on', run: again('--approve') },
  accept: { purpose: 'To take it as it is', backlog: onTask('accept') },
  resume: { purpose: 'To go on from here', ...either(again()) },
  retry: { purpose: 'To try it again', backlog: onTask('continue', 'WHAT TO DO') },
  retry_all: {
    purpose: 'To go on, and try again all that did not land',
    backlog: (job, task) => again('--retry', ...moreBudget(job))(job, task),
  },
  add_rounds: { purpose: 'To try again', run: again('--rounds', '2', '--note', 'WHAT TO DO') },
  raise_budget: {
    purpose: 'To go on',
    ...either((job, task) => again('--budget', job.next_budget ?? 'USD')(job, task)),
  },
  wait: { purpose: 'To wait for a provider and go on', run: again('--wait-for-reset', '24h') },
  undo_changes: { purpose: 'To take that back', run: again('--read-only-changes', 'undo') },
  keep_changes: { purpose: 'To go on with it', run: again('--read-only-changes', 'keep') },
  add_check: {
    purpose: 'To have it checked',
    run: onJob('continue', 'Make the tests pass', '--check', 'YOUR TEST COMMAND'),
  },
  follow_up: {
    purpose: 'To say more',
    run: onJob('continue', 'WHAT TO DO'),
    backlog: onTask('continue', 'Do it after all.'),
  },
  read_diff: { purpose: 'To read the change', run: onJob('runs diff') },
  merge: { purpose: 'To bring it into your branch', ...either(onJob('merge')) },
  stop: { purpose: 'To stop it', ...either(onJob('stop')) },
  push: {
    purpose: 'To update its pull requests',
    // Without `--only`, it would also open one for every task that has none.
    backlog: ({ id, pull_requests = [] }) => [
      'merge',
      id,
      '--pr',
      `--only=${pull_requests.flatMap(({ reworked }) => reworked).join()}`,
    ],
  },
  follow: { purpose: 'To follow it', ...either(onJob('logs', '-f')) },
  review: { purpose: 'To review it in a browser', backlog: onJob('review') },
  report: { purpose: 'To read what happened', ...either(onJob('report')) },
};

export function commandFor(step: Step, job: Job, task = ''): Command | null {
  const args = COMMANDS[step][job.kind]?.(job, task);
  return args ? ['cli-router', ...args] : null;
}

export function purposeOf(step: Step): string {
  return COMMANDS[step].purpose;
}

/** The advice for each of `steps` that can be taken now. */
export function advise(steps: readonly Step[], job: Job, task?: string): Advice[] {
  return steps.flatMap((step) => {
    const command = commandFor(step, job, task);
    return command ? { step, purpose: purposeOf(step), command } : [];
  });
}

export function adviceLine({ purpose, command }: Advice): string {
  return `${purpose}: ${commandLine(command)}`;
}

/** Safe to paste into a POSIX shell, whatever a task file called its task. */
export function shellWord(word: string): string {
  return quoteShellWord(plainText(word).replace(/\s/g, ' '));
}

export function commandLine(command: Command): string {
  return command.map(shellWord).join(' ');
}
