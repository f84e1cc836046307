import { formatDollars, parseDollars, parseDuration } from '../text/quantities.js';
import { count, DOLLARS, NAMES, oneOf, type ValueKind } from './kinds.js';
import type { SharedOptions } from './option.js';
import { RUN_SETTINGS, START_OPTIONS } from './run-options.js';

const TIME_OF_DAY = /^(\d{1,2})(?::([0-5]\d))? ?(am|pm)?$/i;
const DATE_AND_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;

/** The next such time on the local clock, that long after `now`, or that date and time. */
export function parseMoment(text: string, now = new Date()): Date | undefined {
  const seconds = parseDuration(text);
  if (seconds !== undefined) return validDate(now.getTime() + seconds * 1000);
  if (DATE_AND_TIME.test(text)) return validDate(Date.parse(text.replace(' ', 'T')));
  const [, hour, minute, half] = TIME_OF_DAY.exec(text) ?? [];
  // A bare 7 could be hours or o'clock.
  if ((minute ?? half) === undefined || Number(hour) > (half ? 12 : 23)) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const on = (day: number): Date =>
    new Date(now.getFullYear(), now.getMonth(), day, hours, Number(minute ?? 0));
  return on(now.getDate()) > now ? on(now.getDate()) : on(now.getDate() + 1);
}

function validDate(time: number): Date | undefined {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? undefined : date;
}

const MOMENT: ValueKind<Date> = {
  expected: 'a time such as 07:00, or a duration such as 6h',
  expectedValue: 'a Date',
  parse: parseMoment,
  accepts: (value) =>
    Object.prototype.toString.call(value) === '[object Date]' && !Number.isNaN(Number(value)),
};

/** US dollars: in all, or for each day, as in `'20/day'`. */
export type BacklogBudget = number | `${number}/day`;

const PER_DAY = / ?\/ ?day$/;

export function parseBacklogBudget(text: string): BacklogBudget | undefined {
  const dollars = parseDollars(text.replace(PER_DAY, ''));
  return dollars !== undefined && PER_DAY.test(text) ? `${dollars}/day` : dollars;
}

export function dollarsOf(budget: BacklogBudget | undefined): number | undefined {
  return typeof budget === 'string' ? parseDollars(budget.replace(PER_DAY, '')) : budget;
}

export function formatBudget(budget: BacklogBudget): string {
  return formatDollars(dollarsOf(budget) ?? 0) + (typeof budget === 'string' ? ' a day' : '');
}

const BUDGET: ValueKind<BacklogBudget> = {
  expected: 'an amount in dollars, such as 10, 2.50 or 20/day',
  parse: parseBacklogBudget,
  accepts: (value) =>
    typeof value === 'string'
      ? typeof parseBacklogBudget(value) === 'string'
      : DOLLARS.accepts(value),
};

/** How a task file is read, and which of its tasks are chosen. */
export const TASK_FILE_OPTIONS = {
  only: { flag: 'only', value: 'A,B', kind: NAMES, describe: 'Run these tasks alone, by id' },
  tag: { flag: 'tag', value: 'NAME', describe: "The list to take from Taskmaster's tasks.json" },
  group: { flag: 'group', describe: 'Make one task of the items under each heading' },
  readAs: {
    flag: 'tasks',
    value: 'KIND',
    kind: oneOf(['headings', 'boxes', 'table']),
    describe: 'What the tasks of a Markdown file are: headings, boxes or table',
  },
} as const satisfies SharedOptions;

/** Of any backlog, wherever its tasks come from. */
export const BACKLOG_OPTIONS = {
  limit: { flag: 'limit', value: 'N', kind: count(1), describe: 'Run at most this many tasks' },
  until: {
    flag: 'until',
    value: 'TIME',
    kind: MOMENT,
    describe: 'Start no task after this, such as 07:00 or 6h',
  },
  retry: { flag: 'retry', describe: 'Run again what failed or changed nothing' },
  maxFailures: {
    flag: 'max-failures',
    value: 'N',
    kind: count(1),
    describe: 'Stop after this many failures in a row (3)',
  },
  allowRed: { flag: 'allow-red', describe: 'Start even if a check already fails' },
  workflow: { ...START_OPTIONS.workflow, describe: 'The workflow for tasks that name none' },
  stages: START_OPTIONS.stages,
  ...RUN_SETTINGS,
  jobs: { ...RUN_SETTINGS.jobs, describe: 'How many tasks run at once (1)' },
  budget: {
    ...RUN_SETTINGS.budget,
    kind: BUDGET,
    describe: 'The [budget](agents.md#a-budget) of the whole backlog, such as 20 or `20/day`',
  },
  waitForResetSeconds: {
    ...RUN_SETTINGS.waitForResetSeconds,
    describe: 'Wait this long in all for providers (12h)',
  },
} as const satisfies SharedOptions;
