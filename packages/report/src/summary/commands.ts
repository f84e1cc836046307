// Every command that a view advises. Words in capitals are for the user to fill in.
import { plainText, quoteShellWord } from '@cli-router/core/internal';
import type { Advice, Command, ReportFacts, ReportTask, Step } from './model.js';

type Job = Pick<
  ReportFacts,
  | 'kind'
  | 'id'
  | 'live'
  | 'continue_with'
  | 'next_budget'
  | 'pull_requests'
  | 'next_step'
  | 'has_siblings'
>;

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
  ({ id, has_siblings, live, next_step, next_budget }, task) => [
    command,
    // A task that runs alone is still within its backlog's budget.
    ...(command === 'continue' && next_step === 'raise_budget' && !live
      ? ['--budget', next_budget ?? 'USD']
      : []),
    ...(has_siblings ? ['--backlog', id] : []),
    ...(task.startsWith('-') ? ['--'] : []),
    task,
    ...rest,
  ];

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
    backlog: again('--retry'),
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
export function advise(steps: readonly Step[], job: Job): Advice[] {
  return steps.flatMap((step) => {
    const command = commandFor(step, job);
    return command ? { step, purpose: purposeOf(step), command } : [];
  });
}

/** Shows a task's whole change. Git still has the commit of one whose run was pruned. */
export function diffCommand({ run_id, has_records, commit }: ReportTask): Command | null {
  if (run_id !== null && has_records) return ['cli-router', 'runs', 'diff', run_id];
  return commit === null ? null : ['git', 'show', commit];
}

/** Safe to paste into a POSIX shell, whatever a task file called its task. */
export function shellWord(word: string): string {
  return quoteShellWord(plainText(word).replace(/\s/g, ' '));
}

export function commandLine(command: Command): string {
  return command.map(shellWord).join(' ');
}
