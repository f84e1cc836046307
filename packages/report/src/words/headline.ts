import { counted, formatCount } from '@cli-router/core/internal';
import { sum } from '../summary/collections.js';
import type { Need, Report, ReportState, ReportTask } from '../summary/model.js';
import { cautionsOf, openNeeds } from '../summary/needs.js';
import { cost, duration, listed } from './quantities.js';

const RUN_ENDINGS: Readonly<Partial<Record<ReportState, string>>> = {
  running: 'is still going',
  needs_answer: 'needs your answer',
  needs_approval: 'needs your approval',
  held: 'is held for you to decide',
  failed: 'failed',
  interrupted: 'was interrupted',
  no_change: 'changed nothing',
  undone: 'was undone',
  unknown: 'left no readable record',
};

/** The two halves of the report's one sentence: what happened, and what it took. */
export function headlineParts(report: Report): [result: string, price: string] {
  const [task] = report.tasks;
  const ending = report.kind === 'run' && task ? runResult(task) : backlogResult(report);
  const wasDiscarded = report.branch_state === 'gone' && report.tasks.some(({ run_id }) => run_id);
  const result = wasDiscarded ? `The ${report.kind} was discarded, or its branch deleted` : ending;
  const time = duration(report.duration_seconds);
  const spent = cost(report.usage, report.cost_is_floor);
  const known = listed([time, spent], ' and ');
  const price = listed([
    known && `after ${known}`,
    !spent && report.cost_is_floor && 'at an unknown cost',
  ]);
  return price ? [`${result},`, `${price}.`] : [`${result}.`, ''];
}

/** How many tasks landed, how many need the user, how long it took and what it cost. */
export function headline(report: Report): string {
  return listed(headlineParts(report), ' ');
}

/** Says so if its agents could do all that the user can. */
export function sandboxWords({ sandbox, tasks }: Report): string | false {
  return sandbox === null && tasks.some(({ run_id }) => run_id) && 'no sandbox';
}

function runResult({ state, outcome }: ReportTask): string {
  if (state !== 'succeeded') return `The run ${RUN_ENDINGS[state] ?? state}`;
  if (outcome === 'verified') return 'The run passed its checks';
  if (outcome === 'unverified') return 'The run finished with unverified work';
  return outcome === 'answered' ? 'The run answered' : 'The run finished';
}

function backlogResult(report: Report): string {
  const { tasks, counts, live, is_unchecked, left_by_limit: left } = report;
  const chosen = tasks.length - sum([counts.done, counts.skipped, counts.dropped]) + left;
  if (chosen === 0) return live && tasks.length === 0 ? 'No task has come yet' : 'No task was open';
  const landed = tasks.filter(({ state }) => state === 'landed' || state === 'merged');
  const earlier = landed.filter(({ is_earlier }) => is_earlier).length;
  const unverified = landed.filter(({ outcome }) => outcome === 'unverified').length;
  const cautioned = landed.filter((task) => task.state === 'landed' && cautionsOf(task).length > 0);
  const tally = [
    `${formatCount(landed.length)} of ${counted(chosen, 'task')} landed`,
    live && 'so far',
    earlier > 0 &&
      `(${formatCount(landed.length - earlier)} tonight, ${formatCount(earlier)} earlier)`,
  ];
  const clauses = [
    listed(tally, ' '),
    counts.dropped !== undefined && `${counted(counts.dropped, 'was', 'were')} dropped`,
    left > 0 && `${counted(left, 'is', 'are')} left by --limit`,
    is_unchecked
      ? 'nothing was checked'
      : unverified > 0 && `${counted(unverified, 'is', 'are')} unverified`,
    needsClause(openNeeds(report.needs)) ?? (cautioned.length === 0 && 'none needs you'),
    cautioned.length > 0 && `${counted(cautioned.length, 'has', 'have')} a caution`,
  ].filter((clause) => clause !== false);
  return listed([clauses.slice(0, -1).join(', '), clauses.at(-1)], ' and ');
}

/** A stop of the whole backlog counts too, and is no task. */
function needsClause(needs: readonly Need[]): string | undefined {
  if (needs.length === 0) return undefined;
  return needs.some(({ kind }) => kind === 'stopped')
    ? `${counted(needs.length, 'thing needs', 'things need')} you`
    : `${counted(needs.length, 'needs', 'need')} you`;
}
