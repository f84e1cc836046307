import { counted, formatCount } from '@cli-router/core/internal';
import { sum } from '../summary/collections.js';
import type { Need, Report, ReportState, ReportTask } from '../summary/model.js';
import { cost, duration, listed } from './quantities.js';

const RUN_ENDINGS: Readonly<Partial<Record<ReportState, string>>> = {
  running: 'is still going',
  needs_answer: 'needs your answer',
  needs_approval: 'needs your approval',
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
  const result = wasDiscarded ? `The ${report.kind} was discarded` : ending;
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

function backlogResult({ tasks, counts, needs, live, is_unchecked }: Report): string {
  const chosen = tasks.length - sum([counts.done, counts.skipped]);
  if (chosen === 0) return live ? 'No task has come yet' : 'No task was open';
  const tasksWith = (wanted: (need: Need) => boolean): number =>
    new Set(needs.filter(wanted).flatMap(({ task_ids }) => task_ids)).size;
  const cautioned = tasksWith(({ kind }) => kind === 'caution');
  const waiting = tasksWith(({ kind }) => kind !== 'caution');
  const unverified = tasks.filter(
    ({ commit, outcome }) => commit && outcome === 'unverified',
  ).length;
  const landed = `${formatCount(sum([counts.landed, counts.merged]))} of ${counted(chosen, 'task')} landed`;
  const clauses = [
    live ? `${landed} so far` : landed,
    is_unchecked
      ? 'nothing was checked'
      : unverified > 0 && `${counted(unverified, 'is', 'are')} unverified`,
    waiting > 0 && `${formatCount(waiting)} ${waiting === 1 ? 'needs' : 'need'} you`,
    cautioned > 0 && `${formatCount(cautioned)} ${cautioned === 1 ? 'has' : 'have'} a caution`,
    needs.length === 0 && 'none needs you',
  ].filter((clause) => clause !== false);
  return listed([clauses.slice(0, -1).join(', '), clauses.at(-1)], ' and ');
}
