import { counted, formatDollars, formatMoment } from '@cli-router/core/internal';
import { timestamp } from '@cli-router/store/internal';
import { interruption } from '@cli-router/workflow/internal';
import { unfinishedTasks } from '../queue/next-step.js';
import type { StopReason } from '../state/entries.js';
import type { BacklogEnd } from '../state/facts/session.js';
import { nextBudgetDay, nextRenewal } from '../state/state.js';
import type { Uses } from './context.js';

export function backlogEnd(
  context: Uses<'backlog' | 'signal' | 'spending' | 'limits' | 'isFed'>,
  reason: StopReason,
): BacklogEnd {
  const { backlog, signal, spending, limits, isFed } = context;
  const { state } = backlog;
  if (reason === 'interrupted') {
    const { exit_code, error } = interruption(signal.reason);
    return { reason, exit_code, error };
  }
  const unfinished = unfinishedTasks(state);
  if (unfinished.length === 0) return { reason, exit_code: 0 };
  const renewal = (): string =>
    isFed
      ? ` There is a new one at ${formatMoment(timestamp(nextRenewal(state)))}.`
      : ` A start after ${formatMoment(timestamp(nextBudgetDay(state)))} has a new one.`;
  const errors: Partial<Record<StopReason, string>> = {
    budget: `The budget is spent: ${formatDollars(spending.total)} of ${formatDollars(limits.budget ?? 0)}.${limits.budget_per ? renewal() : ''}`,
    failures: `${counted(limits.max_failures, 'task', 'tasks in a row')} did not land.`,
    no_provider:
      `No provider can work. ${unfinished.find((task) => task.state === 'pending' && task.record.ending?.error)?.record.ending?.error ?? ''}`.trim(),
    until: 'The time for starting tasks is up.',
    requested: 'It was asked to stop.',
  };
  const [first] = unfinished;
  const waits =
    limits.alone && first?.waitsFor[0] !== undefined
      ? ` '${first.record.head.id}' needs '${first.waitsFor[0]}' first.`
      : '';
  const error = errors[reason] ?? `${counted(unfinished.length, 'task')} did not land.${waits}`;
  return { reason, exit_code: reason === 'budget' ? 6 : 1, error };
}
