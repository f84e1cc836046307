import type { Backlog, BacklogReceipt, StopReason } from '@cli-router/backlog/internal';
import { counted } from '@cli-router/core/internal';
import type { ReportFacts } from '../model/report.js';
import { listed } from '../words/quantities.js';
import { causeIn } from './excerpts.js';

const REASONS: Readonly<Record<Exclude<StopReason, 'finished'>, string>> = {
  limit: 'It ran as many tasks as --limit allows.',
  until: 'The time that --until set had come.',
  budget: 'The budget is spent. Give a larger --budget to go on.',
  failures: 'Too many tasks failed in a row.',
  no_provider: 'No provider could work, and it could not wait for one.',
  baseline: 'The setup or a check failed before any task.',
  requested: 'It was asked to stop.',
  interrupted: 'It was interrupted.',
  error: 'It could not go on.',
};

/** Why a backlog has tasks left that it is not working on. */
export function stopOf(
  { live, state }: Backlog,
  { stop_reason, error, tasks, baseline }: BacklogReceipt,
): Pick<ReportFacts, 'stopped' | 'stop_cause'> {
  const reason = live ? state.session?.paused : stop_reason;
  const left = tasks.filter((task) => task.state === 'pending').length;
  const isFault = reason === 'baseline' || reason === 'error';
  if (reason === undefined || (left === 0 && !isFault)) return { stopped: null, stop_cause: null };
  const why = reason === null || isFault ? error : null;
  const rest = left > 0 && `${counted(left, 'task')} ${left === 1 ? 'is' : 'are'} still to do.`;
  return {
    stopped: listed(
      [
        why ?? (reason && reason !== 'finished' && REASONS[reason]),
        rest,
        live && 'A retry of any task lets it go on.',
      ],
      ' ',
    ),
    stop_cause:
      reason === 'baseline' ? causeIn(baseline.find(({ passed }) => !passed)?.output) : null,
  };
}
