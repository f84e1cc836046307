// What is said as a run or a backlog ends, as lines of plain text.
import { counted, displayPath, oneLine } from '@cli-router/core/internal';
import {
  adviceLine,
  advise,
  commandLine,
  purposeOf,
  type Advice,
} from '@cli-router/workflow/internal';
import type { Need, Report, ReportTask } from '../summary/model.js';
import { openNeeds } from '../summary/needs.js';
import { headline } from '../words/headline.js';
import { earlierVersionWords, needWords } from '../words/needs.js';
import { evidenceWords, firstFew, isClosed, lineCounts } from '../words/task.js';

export type OutcomeTone = 'good' | 'warning' | 'bad' | 'accent';

const LINE_LENGTH = 300;
const MOST_LISTED = 10;
const MOST_FILES = 8;

/** By a run's state, or by its outcome if it succeeded. */
const OUTCOMES: Readonly<Partial<Record<string, readonly [OutcomeTone, string]>>> = {
  verified: ['good', 'Verified: files changed, and the checks pass on them as they now stand.'],
  unverified: [
    'warning',
    'Unverified: the work is done, but no check vouches for it as it now stands.',
  ],
  answered: ['good', 'Answered: no stage was to change a file.'],
  no_change: ['warning', 'No change: the agent finished without changing any file.'],
  needs_answer: ['accent', 'Needs your answer: an agent cannot go on without it.'],
  held: ['accent', 'Held: the checks pass, but not in a way that proves the work. You decide.'],
  needs_approval: ['accent', 'Paused for your approval.'],
  running: ['accent', 'Still running.'],
  interrupted: ['bad', 'Failed: the run was interrupted, and the work is not done.'],
  failed: ['bad', 'Failed: the work is not done.'],
};

export interface RunEnding {
  readonly tone: OutcomeTone;
  readonly outcome: string;
  readonly files: readonly string[];
  readonly evidence: string | undefined;
  readonly holds: readonly string[];
  readonly checks: readonly string[];
  readonly cautions: readonly string[];
  /** What it needs, and then what else can be done. */
  readonly advice: readonly Advice[];
}

export function runEnding(report: Report): RunEnding {
  const [task] = report.tasks as [ReportTask];
  const key = task.state === 'succeeded' ? task.outcome : task.state;
  const [tone, text] = OUTCOMES[key ?? ''] ?? ['warning', headline(report)];
  const doubts = task.cautions.filter(({ code }) => code !== 'cost_unknown');
  const isDoubtful = key === 'verified' && doubts.length > 0;
  // With no cost at all there is no total for a caution to qualify.
  const cautions = task.usage.cost_usd === null ? doubts : task.cautions;
  const paths = task.files.map(({ path }) => oneLine(path, 100));
  const counts = lineCounts(task.files)?.join(' ');
  return {
    tone: isDoubtful ? 'warning' : tone,
    outcome: isDoubtful ? `${text} Read the cautions first.` : text,
    files: paths.length > 0 ? [firstFew(paths, MOST_FILES) + (counts ? ` (${counts})` : '')] : [],
    evidence: evidenceWords(task),
    holds: task.holds.map(({ message }) => message),
    checks: task.checks.map(({ description, passed, failed_before }) => {
      const before = failed_before ? ' (it failed before the run)' : '';
      return `${passed ? 'passed' : 'FAILED'}: ${oneLine(description, 200)}${before}`;
    }),
    cautions: cautions.map(({ message }) => message),
    advice: [
      ...report.needs.flatMap(({ kind, step, command }) =>
        command && kind !== 'caution' ? { step, purpose: purposeOf(step), command } : [],
      ),
      ...report.next,
    ],
  };
}

/** How it went, what needs the user, and what to type next. `report` has the rest. */
export function backlogEnding(report: Report, cwd: string): string[] {
  const { tasks, needs, counts } = report;
  if (needs.length === 0 && tasks.every((task) => isClosed(task) || task.state === 'merged')) {
    const chosen = counts.skipped ? ' that was chosen' : '';
    return [`There is no open task${chosen}, so there is nothing to do.`];
  }
  const cautions = needs.filter(({ kind }) => kind === 'caution');
  const hasRun = tasks.some(({ run_id }) => run_id);
  const next = [...advise(hasRun ? ['review', 'report'] : [], report), ...report.next];
  return [
    headline(report),
    ...section('Needs you', openNeeds(needs), (need) => needLines(need, report, cwd)),
    ...section(
      'Blocked',
      tasks.filter(({ state }) => state === 'blocked'),
      ({ id, blocked_by }) => [`${id}: waits for ${blocked_by.join(', ')}`],
    ),
    // The rarest caution says the most.
    ...section(
      'Landed, but look first',
      cautions.toSorted((a, b) => a.task_ids.length - b.task_ids.length),
      ({ task_ids: ids, message }) => [
        `${ids.length > 3 ? counted(ids.length, 'task') : ids.join(', ')}: ${oneLine(message, LINE_LENGTH)}`,
      ],
    ),
    ...section('Next', next, (advice) => [adviceLine(advice)]),
  ];
}

function needLines(need: Need, report: Report, cwd: string): string[] {
  const task = report.tasks.find(({ id }) => id === need.task_ids[0]);
  const earlier = task && earlierVersionWords(task, report);
  return [
    oneLine(needWords(need), 1000),
    ...(need.cause?.split('\n') ?? []).map((line) => `  | ${line}`),
    ...(task?.cause_file ? [`  All of it is in ${displayPath(task.cause_file, cwd)}`] : []),
    ...(task?.branch && need.kind === 'failure' ? [`  Its work is on ${task.branch}`] : []),
    ...(earlier ? [`  ${earlier}`] : []),
    ...(need.command ? [`  ${commandLine(need.command)}`] : []),
  ];
}

function section<Item>(
  title: string,
  items: readonly Item[],
  linesOf: (item: Item) => string[],
): string[] {
  const rest = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  const lines = [...items.slice(0, MOST_LISTED).flatMap(linesOf), ...rest];
  return items.length === 0 ? [] : ['', `${title}:`, ...lines.map((line) => `  ${line}`)];
}
